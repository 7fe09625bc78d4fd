"""Reading text as a file, and the same small context in every format."""

import io
import zipfile

from goscl_gui.document.import_preview import Choices, make_preview
from goscl_gui.model.context import Context
from goscl_gui.model.inference.doubt import remedies_of
from goscl_gui.sources.read import ReadOptions, read_bytes

POND = {
    "csv": ",flies,swims\nduck,X,X\ncarp,,X\n",
    "cxt": "B\n\n2\n2\n\nduck\ncarp\nflies\nswims\nXX\n.X\n",
    "slf": "[Lattice]\n2\n2\n[Objects]\nduck\ncarp\n[Attributes]\nflies\nswims\n[relation]\n1 1\n0 1\n",
    "oal": "duck:flies;swims\ncarp:swims\n",
    "pairs": "duck,flies\nduck,swims\ncarp,swims\nduck,flies\n",
    "fimi": "flies swims\nswims\n",
    "arff": "@relation pond\n@attribute flies {0,1}\n@attribute 'swims' { 0, 1 }\n@data\n1,1\n{1 1}\n",
    "mtx": "%%MatrixMarket matrix coordinate pattern general\n2 2 3\n1 1\n1 2\n2 2\n",
    "cex": """<?xml version="1.0" encoding="UTF-8"?>
<ConceptualSystem><Contexts><Context Identifier="0" Type="Binary"><Attributes>
<Attribute Identifier="7"><Name>flies</Name></Attribute><Attribute Identifier="0"><Name>swims</Name></Attribute>
</Attributes><Objects><Object><Name>duck</Name><Intent>
<HasAttribute AttributeIdentifier="0"/><HasAttribute AttributeIdentifier="7"/></Intent></Object>
<Object><Name>carp</Name><Intent><HasAttribute AttributeIdentifier="0"/></Intent></Object>
</Objects></Context></Contexts>
<Lattices><Intent><HasAttribute AttributeIdentifier="7"/></Intent></Lattices></ConceptualSystem>
""",
}


def read(content, name="t.csv", **options):
    return read_bytes(content.encode() if isinstance(content, str) else content, name, ReadOptions(**options))


def remedied(content, title, **options):
    """Read a file as the preview does after a click on the remedy of this title."""
    choices = Choices(ReadOptions(**options))

    def reading(options):
        return read_bytes(content.encode() if isinstance(content, str) else content, "t.csv", options)

    first = make_preview(reading, choices, None)
    offered = {remedy.title: remedy for note in first.notes for remedy in remedies_of(note)}
    return make_preview(reading, choices.taking(offered[title]), first).reading


def meaning(table):
    """Each object's name and the conditions that it meets."""
    context = Context.from_table(table)
    return [(name, context.vocabulary.phrases(context.incidence.row(g))) for g, name in enumerate(context.objects)]


def zipped(parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text, zipfile.ZIP_STORED if name == "mimetype" else None)
    return buffer.getvalue()


def xlsx(rows, strings="", part="sheet1.xml"):
    main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

    def link(kind, target):
        return f'<Relationships><Relationship Id="r1" Type="{relations}/{kind}" Target="{target}"/></Relationships>'

    return zipped(
        {
            "_rels/.rels": link("officeDocument", "xl/workbook.xml"),
            "xl/workbook.xml": f'<workbook {main} xmlns:r="{relations}"><sheets>'
            '<sheet name="S" sheetId="1" r:id="r1"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": link("worksheet", f"worksheets/{part}"),
            "xl/sharedStrings.xml": f"<sst {main}>{strings}</sst>",
            f"xl/worksheets/{part}": f"<worksheet {main}><sheetData>{rows}</sheetData></worksheet>",
        }
    )


def ods(rows):
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="S">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def ods_row(*cells, repeat=1):
    return f'<table:table-row table:number-rows-repeated="{repeat}">{"".join(cells)}</table:table-row>'


def ods_cell(text="", repeat=1):
    content = f' office:value-type="string"><text:p>{text}</text:p></table:table-cell>' if text else "/>"
    return f'<table:table-cell table:number-columns-repeated="{repeat}"{content}'
