"""The least that makes an .xls or .xlsb workbook of some rows of text and numbers."""

from struct import pack

from tests.sources.files import zipped

_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def _wide(text):
    return pack("<I", len(text)) + text.encode("utf-16-le")


def xlsb_record(kind, content=b""):
    start = bytes([kind]) if kind < 128 else bytes([kind % 128 + 128, kind // 128])
    return start + bytes([len(content)]) + content


def xlsb_rows(rows, row_step=1, column_step=1):
    records = b""
    for g, cells in enumerate(rows):
        records += xlsb_record(0, pack("<I", g * row_step) + bytes(21))
        for m, cell in enumerate(cells):
            place = pack("<II", m * column_step, 0)
            is_text = isinstance(cell, str)
            records += xlsb_record(6, place + _wide(cell)) if is_text else xlsb_record(5, place + pack("<d", cell))
    return records


def xlsb(records):
    def link(kind, target):
        return f'<Relationships><Relationship Id="r1" Type="{_RELATIONS}/{kind}" Target="{target}"/></Relationships>'

    sheets = xlsb_record(156, bytes(8) + _wide("r1") + _wide("S")) + xlsb_record(144)
    return zipped(
        {
            "_rels/.rels": link("officeDocument", "xl/workbook.bin"),
            "xl/workbook.bin": sheets + xlsb_record(132),
            "xl/_rels/workbook.bin.rels": link("worksheet", "worksheets/sheet1.bin"),
            "xl/worksheets/sheet1.bin": xlsb_record(148, bytes(16)) + xlsb_record(145) + records + xlsb_record(146),
        }
    )


def xls(rows):
    """A BIFF8 stream, in a compound file of one table of sectors, one directory and eight sectors."""

    def record(kind, content=b""):
        return pack("<HH", kind, len(content)) + content

    def begin(kind):
        return record(0x809, pack("<HHHHII", 0x600, kind, 0, 1997, 0, 0))

    def workbook(sheet_start):
        font = record(0x31, bytes(14) + b"\x01\x00A")
        sheet = record(0x85, pack("<IHBB", sheet_start, 0, 1, 0) + b"S")
        return begin(0x5) + font + record(0xE0, pack("<HHH", 0, 0, 0xFFF5) + bytes(14)) + sheet + record(0xA)

    def cell(g, m, value):
        if isinstance(value, str):
            return record(0x204, pack("<HHHHB", g, m, 0, len(value), 1) + value.encode("utf-16-le"))
        return record(0x203, pack("<HHHd", g, m, 0, value))

    def entry(name, kind, child, start, size):
        title = (name + "\0").encode("utf-16-le")
        return title.ljust(64, b"\0") + pack("<HBBiii36xiI4x", len(title), kind, 1, -1, -1, child, start, size)

    cells = b"".join(cell(g, m, value) for g, values in enumerate(rows) for m, value in enumerate(values))
    stream = workbook(len(workbook(0))) + begin(0x10) + cells + record(0xA)
    header = bytes.fromhex("d0cf11e0a1b11ae1") + pack(
        "<16x5H10xiiiiiiiii", 62, 3, 0xFFFE, 9, 6, 1, 1, 0, 4096, -2, 0, -2, 0, 0
    )
    sectors = pack("<10i", -3, -2, *range(3, 10), -2)
    directory = entry("Root Entry", 5, 1, -2, 0) + entry("Workbook", 2, -1, 2, 4096)
    return (
        header.ljust(512, b"\xff")
        + sectors.ljust(512, b"\xff")
        + directory.ljust(512, b"\0")
        + stream.ljust(4096, b"\0")
    )
