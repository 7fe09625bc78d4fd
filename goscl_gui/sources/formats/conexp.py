"""ConExp's XML format."""

from array import array
from collections.abc import Iterator

import numpy as np

from goscl_gui.errors import InputError
from goscl_gui.model.limits import check_shape
from goscl_gui.model.table import Table
from goscl_gui.sources.formats.conexp_diagram import SavedDiagrams
from goscl_gui.sources.formats.crosses import incidence_of_pairs, numbering
from goscl_gui.sources.formats.markup import parse_xml
from goscl_gui.sources.source import Cells, Source
from goscl_gui.sources.target import Target
from goscl_gui.xml_text import xml_text

_CONTEXT = ["ConceptualSystem", "Contexts", "Context"]


class _FirstContext:
    """Collects the first context of a file from the parser's events."""

    def __init__(self) -> None:
        self.contexts = 0
        self.diagrams = SavedDiagrams()
        self.objects: list[str] = []
        self.attributes: list[str] = []
        self.place_of_id: dict[str, int] = {}
        self.code_of_id = numbering()
        self.rows = array("i")
        self.codes = array("i")
        self._path: list[str] = []
        self._text: list[str] = []

    def _inside(self) -> str:
        return "/".join(self._path[3:]) if self.contexts == 1 and self._path[:3] == _CONTEXT else ""

    def start(self, name: str, keys: dict[str, str]) -> None:
        self._path.append(name)
        self.contexts += self._path == _CONTEXT
        self._text = []
        self.diagrams.start(self._path, keys)
        inside = self._inside()
        if inside == "Objects/Object/Intent/HasAttribute":
            self.rows.append(len(self.objects) - 1)
            self.codes.append(self.code_of_id[keys.get("AttributeIdentifier", "").strip()])
        elif inside == "Objects/Object":
            self.objects.append(str(len(self.objects) + 1))
            check_shape(len(self.objects), 0)
        elif inside == "Attributes/Attribute":
            place = len(self.attributes)
            identifier = keys.get("Identifier", str(place)).strip()
            if self.place_of_id.setdefault(identifier, place) != place:
                raise InputError(f"two attributes have the identifier “{identifier}”. Give each its own.")
            self.attributes.append(str(place + 1))
            check_shape(0, place + 1)

    def end(self, name: str) -> None:
        if name == "Name" and (inside := self._inside()) in ("Objects/Object/Name", "Attributes/Attribute/Name"):
            (self.objects if inside.startswith("O") else self.attributes)[-1] = "".join(self._text).strip()
        self._path.pop()

    def text(self, text: str) -> None:
        self._text.append(text)


def read_cex(source: Source) -> Cells:
    """Read the first context of a ConExp file."""
    found = _FirstContext()
    parse_xml(_unpadded(source.blocks()), found.start, found.end, found.text)
    if not found.contexts:
        raise InputError("the XML holds no ConExp context. Choose a .cex file, or save the table as CSV.")
    for identifier in found.code_of_id.keys() - found.place_of_id.keys():
        name = found.objects[found.rows[found.codes.index(found.code_of_id[identifier])]]
        raise InputError(f"object “{name}” has the attribute “{identifier}”, which is not declared. Declare it.")
    places = np.array([found.place_of_id[identifier] for identifier in found.code_of_id], np.int32)
    crosses = incidence_of_pairs(
        np.asarray(found.rows), places[np.asarray(found.codes)], len(found.objects), len(found.attributes)
    )
    notes = (f"The file holds {found.contexts:,} contexts, and the first is read.",) if found.contexts > 1 else ()
    # Nothing says which of several contexts a diagram is of.
    drawn = found.diagrams.places(found.place_of_id) if found.contexts == 1 else {}
    return Cells(Table.from_crosses(crosses, found.objects, found.attributes), notes, places=drawn)


def _unpadded(blocks: Iterator[str]) -> Iterator[str]:
    yield next(blocks, "").lstrip()
    yield from blocks


def write_cex(target: Target) -> None:
    """Write one context, as ConExp and conexp-clj expect it."""
    objects, attributes, crosses = target.cross_table()
    with target.text_file() as file:
        file.write(
            '<?xml version="1.0" encoding="UTF-8"?>\n<ConceptualSystem><Version MajorNumber="1" MinorNumber="0"/>\n'
            '<Contexts><Context Identifier="0" Type="Binary">\n<Attributes>\n'
        )
        for m, name in enumerate(attributes):
            file.write(f'<Attribute Identifier="{m}"><Name>{xml_text(name)}</Name></Attribute>\n')
        file.write("</Attributes>\n<Objects>\n")
        for name, bits in zip(objects, target.rows(crosses), strict=True):
            intent = "".join(f'<HasAttribute AttributeIdentifier="{m}"/>' for m in bits)
            file.write(f"<Object><Name>{xml_text(name)}</Name><Intent>{intent}</Intent></Object>\n")
        file.write(
            '</Objects>\n</Context></Contexts>\n<RecalculationPolicy Value="Clear"/><Lattices/>\n</ConceptualSystem>\n'
        )
