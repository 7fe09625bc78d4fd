"""Fuzz the project reader, and the reader of typed orders, with atheris.

    python -m tests.fuzz.projects -max_total_time=300

Zip's checksums stop nearly every change of raw bytes, so most inputs are taken as changes to the JSON and the
arrays inside a valid archive. What is read must also be shown, be saved and be read again. Layouts, which
would take nearly all the time, are left out.
"""

import io
import json
import sys
import tempfile
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from unittest.mock import patch
from zipfile import ZipFile

import numpy as np

from goscl_gui import kernels
from goscl_gui.errors import GosclError

SEED = Path(__file__).parent.parent / "document" / "version-1.goscl"
ODD = [None, True, -1, 0, 1, 2, 5, 2**31 - 1, 2**31, 10**30, 10**400, 0.5, -1e308, "", "\ud800", "known", "<", [], {}]
ODD += ["number", "interval", "ordinal", "set", "iceberg", "stable", "aoc", "all", "time", "[1]", "[[[", [[]], [1, 1.0]]


def changed(value, choose):
    """Replace, drop or double some part of a JSON value."""
    if not isinstance(value, list | dict) or not value or choose(12) == 0:
        return ODD[choose(len(ODD))]
    key = list(value if isinstance(value, dict) else range(len(value)))[choose(len(value))]
    if (way := choose(10)) == 0:
        del value[key]
    elif way == 1 and isinstance(value, list):
        value.append(value[key])
    else:
        value[key] = changed(value[key], choose)
    return value


def archive_from(provider):
    def choose(count):
        return provider.ConsumeIntInRange(0, count - 1)

    if choose(8) == 0:
        data = bytearray(SEED.read_bytes())
        while provider.remaining_bytes():
            data[choose(len(data))] = choose(256)
        return io.BytesIO(data)
    with ZipFile(SEED) as seed:
        parts = {name: seed.read(name) for name in seed.namelist()}
    for _ in range(1 + choose(3)):
        name = list(parts)[choose(len(parts))]
        if name.endswith(".i32"):
            array = np.frombuffer(parts[name], "<i4").copy()
            array[choose(len(array))] = [choose(24) - 2, 2**31 - 1, -(2**31)][max(0, choose(12) - 9)]
            parts[name] = array.tobytes()
        else:
            parts[name] = json.dumps(changed(json.loads(parts[name]), choose)).encode()
    with ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return buffer


def main():
    import atheris

    # Kernels cannot be compiled once they are instrumented, so they are imported first.
    for module in walk_packages(kernels.__path__, "goscl_gui.kernels."):
        import_module(module.name)
    with atheris.instrument_imports(include=["goscl_gui"]):
        from goscl_gui.diagram.quantities import quantity_of
        from goscl_gui.document.project.project_file import load_project, read_project, save_project
        from goscl_gui.document.scale_aids.orders import read_order
        from goscl_gui.document.shown import settle

    def run(data):
        with suppress(GosclError):
            read_order(data.decode(errors="replace"))
        try:
            document, lattice, _ = read_project(archive_from(atheris.FuzzedDataProvider(data)), "fuzzed.goscl")
            with patch("goscl_gui.diagram.arrangement.extend_layout", lambda diagram, at, *rest: np.nan_to_num(at)):
                shown = settle(document, lattice=lattice)
            quantity_of(shown.table, document.style.colour)
        except GosclError:
            return
        if lattice is not None:
            assert [len(record["extent"]) for record in lattice.records()] == lattice.supports.tolist()
        save_project(path, shown.document, lattice)
        assert load_project(path).document.visible == shown.document.visible

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "again.goscl"
        atheris.Setup(sys.argv, run)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
