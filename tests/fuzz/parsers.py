"""Fuzz the parsers with atheris: only InputError and LimitError may come out.

    pip install atheris
    python -m tests.fuzz.parsers CORPUS_FOLDER -max_total_time=300 -timeout=20

An input's first byte picks the parser. FUZZ=csv,arff limits a run to some of them.
"""

import os
import sys
import tomllib
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

MESSY = 'Pets\nid;kind;mass;born;at\n1;"d;g";1.031,5 €;21.02.2020;3:04 pm\n\n2;cat;(4);3 Jan 2021;\nTotal;;7;;\n'
GROUPED = "T,,,\nid,x,,y\n,m,f,m\na,1,2,3\nb,4,5,6\nc Total,5,7,9\nd,1,1,1\ne,2,2,2\nMean,2,2.5,3\nNote: n,,,\n"
PRINTED = "id,pets,pet [Cat]\n1,\"['cat', 'dog']\",Cat\n2,[],\n"
SCHEMA = """names = "id"
missing = ["", 7]
columns.kind = {kind = "lattice", covers = [["d;g", "cat"]]}
columns.mass = {kind = "number", cuts = [1, 2.5], direction = "down", decimal = ","}
columns.born = {kind = "interval", cuts = [2020-01-01], dates = "dmy"}
columns.at = {levels = ["3:04 pm", 2]}
"""


def parsers():
    """Map each parser's name to a function of bytes and to inputs to start from."""
    from goscl_gui.model.context import Context
    from goscl_gui.model.schema import schema_toml
    from goscl_gui.sources.clipboard import block_from_text
    from tests.sources.binary_workbooks import xls, xlsb, xlsb_rows
    from tests.sources.files import POND, ods, ods_cell, ods_row, read, xlsx

    def use(reading):
        if len(reading.table.columns) * reading.table.height < 10_000:
            Context.from_table(reading.table)
            schema_toml(reading.table)
        return reading.table.height

    def reader(format):
        return lambda data: use(read(data, format=format, encoding="utf-8"))

    def schema(data):
        try:
            declared = tomllib.loads(data.decode(errors="replace"))
        except (ValueError, RecursionError):
            return 0
        return use(read(MESSY, schema=declared, encoding="utf-8"))

    def cells(data):
        rows = data.decode(errors="replace").replace("\t", " ").split("\n")
        return use(read("\tv\n" + "".join(f"g\t{cell}\n" for cell in rows), encoding="utf-8"))

    def text(data):
        return data.decode(errors="replace")

    sheet = (
        '<row r="1"><c r="A1" t="s"><v>0</v></c><c t="inlineStr"><is><t>a</t></is></c></row><row><c><v>2</v></c></row>'
    )
    arff = "@relation r\n@attribute 'a b' string\n@attribute d date 'MM/dd'\n@attribute n real\n@data\n'x\\'',?,1,{2}\n"
    array = '%%MatrixMarket matrix array real symmetric\n% object "a"\n% highest level 4\n2 2\n1\n-2.5\n0\n'
    more = {
        "csv": [
            MESSY,
            GROUPED,
            "'id','a','b'\n,Response,Response\n'1','it''s','1/13/35'\n2,Not selected,NA\n",
            PRINTED,
        ],
        "pairs": ["order,item,n\n1,tea,2\n1,jam,1\n2,tea,1\n3,egg,1\n3,tea,1\n"],
        "fimi": ["@ITEM=1=tea\n# c\n1 2\n"],
        "arff": [arff],
        "mtx": [array, POND["mtx"].replace("pattern", "integer").replace("3\n1 1\n1 2\n2 2", "1\n1 2 3")],
    }
    numbers = "\n".join(f"{n * n}.5e1" for n in range(15))
    dates = "\n".join(f"{1990 + n}-02-03T04:05:06+01:00" for n in range(15))
    return {format: (reader(format), [POND[format], *more.get(format, [])]) for format in POND} | {
        "any": (
            lambda data: use(read(data)),
            [
                *(POND[name] for name in POND if name not in ("fimi", "oal")),
                xlsx(sheet, "<si><t>b</t></si>"),
                "a,b,c\nb\nc,a\n",
            ],
        ),
        "xlsx": (lambda data: use(read(xlsx(text(data), "<si><t>b</t></si>"))), [sheet]),
        "ods": (lambda data: use(read(ods(text(data)))), [ods_row(ods_cell("a", 2), ods_cell(), repeat=3)]),
        "xlsb": (lambda data: use(read(xlsb(data))), [xlsb_rows([["id", "a"], ["g", 2]])]),
        "xls": (lambda data: use(read(data, format="xls")), [xls([["id", "a"], ["g", 2]])]),
        "baskets": (reader("baskets"), ["id,item 1,item 2\na,tea,jam\nb,jam\n", '"tea,jam"\njam\n']),
        "members": (reader("members"), ["band;team\nAl;Bo\nBo\n"]),
        "json": (reader("json"), ['[{"a": [1, "b"], "c": {"d": 2.5}}, {"a": null}]', '{"a": {"0": 1}}', '{"a": 1} {}']),
        "schema": (schema, [SCHEMA]),
        "cells": (cells, [numbers, dates, "1,234\n$5", "Mon, 5 Feb 2024\n1/2/23", "1:02 am\n23:59:59.5"]),
        "block": (lambda data: block_from_text(text(data)), ['a\t"b\nc"\n']),
    }


def main():
    import atheris

    # numba cannot compile instrumented code, so the kernels are imported first.
    for module in walk_packages(import_module("goscl_gui.kernels").__path__, "goscl_gui.kernels."):
        import_module(module.name)
    with atheris.instrument_imports(include=["goscl_gui"]):
        for module in walk_packages(import_module("goscl_gui.sources").__path__, "goscl_gui.sources."):
            import_module(module.name)
        from goscl_gui.errors import InputError, LimitError

        found = parsers()
    chosen = [found[name] for name in os.environ.get("FUZZ", ",".join(found)).split(",")]
    corpus = Path(sys.argv[1])
    corpus.mkdir(exist_ok=True)
    for place, (_, seeds) in enumerate(chosen):
        for number, seed in enumerate(seeds):
            (corpus / f"seed-{place}-{number}").write_bytes(
                bytes([place]) + (seed.encode() if isinstance(seed, str) else seed)
            )

    def run(data):
        with suppress(InputError, LimitError):
            chosen[sum(data[:1]) % len(chosen)][0](data[1:])

    atheris.Setup(sys.argv, run)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
