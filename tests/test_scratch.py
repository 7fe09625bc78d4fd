"""A full disk or a signal in the middle of writing leaves the earlier file, and nothing else."""

import os
import signal
import subprocess
import sys
from textwrap import dedent

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")

WATCHDOG = "import faulthandler; faulthandler.dump_traceback_later(240, exit=True)\n"
"""Ends a script that would wait for ever, so that its test fails, and shows where it stood."""


@pytest.fixture
def start(tmp_path):
    """Start a script in an empty folder, with an empty temporary folder."""

    def run(script, *options):
        (tmp_path / "temporary").mkdir()
        (tmp_path / "work").mkdir()
        environment = os.environ | {"TMPDIR": str(tmp_path / "temporary")}
        environment |= dict.fromkeys(("GOSCL_DATA_DIR", "XDG_CONFIG_HOME"), str(tmp_path / "settings"))
        command = [sys.executable, *options, "-c", WATCHDOG + dedent(script)]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen(command, cwd=tmp_path / "work", env=environment, text=True, **pipes)

    return run


def files_left(folder):
    return {path.name: path.read_text() for name in ("work", "temporary") for path in (folder / name).iterdir()}


def test_a_full_disk_gets_one_line_in_every_format(start, tmp_path):
    script = """
        import gc, resource
        from contextlib import suppress
        from goscl_gui.cli.main import main
        from goscl_gui.sources.formats.registry import WRITABLE

        # A workbook's rows are written first, then its parts, of which a small table's theme is the largest.
        calls = [("panels", format.name, 20) for format in WRITABLE]
        calls += [("sparse", "xlsx", 1000), ("sparse", "csv", 1000), ("panels", "xlsx", 5000)]
        for sample, format, room in calls:
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
            with suppress(SystemExit):
                main(["convert", f"sample:{sample}", "--to", format, "-o", "table"])
            gc.collect()
        print(len(calls))
    """
    # Development mode also prints the errors of files that are closed by the garbage collector.
    calls, messages = start(script, "-X", "dev", "-W", "ignore").communicate()
    faults = [line for line in messages.splitlines() if not line.startswith(("Reading", "Writing"))]
    assert len(faults) == int(calls)
    assert all(line.startswith("goscl: table: ") and "File too large" in line for line in faults)
    assert files_left(tmp_path) == {}


# Writing a workbook stands still after its first cell, with a scratch file and a temporary folder in use.
STALLING = """
    import signal, time
    from pathlib import Path
    from unittest.mock import patch
    from goscl_gui.sources.workbooks import write as workbooks

    def stall(*cell):
        print("writing", flush=True)
        while True:
            time.sleep(0.01)

    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    workbooks._write_text = stall
    Path("table.xlsx").write_text("earlier")
"""
COMMAND = """
    from goscl_gui.cli.main import main
    main(["convert", "sample:panels", "-o", "table.xlsx"])
"""
WINDOW = """
    import threading
    from goscl_gui.api import preparation
    from goscl_gui.gui.app import application
    from goscl_gui.gui import main
    from goscl_gui.sources.generator import generate_table
    from goscl_gui.sources.write import write_table

    arguments = generate_table(3, 3, 0.5, seed=0), Path("table.xlsx")
    preparation.missing_parts = list
    application.Preparation = lambda window, helpers: threading.Thread(target=write_table, args=arguments).start()
    main.main()
"""


@pytest.mark.parametrize(("program", "name"), [("command", "SIGTERM"), ("command", "SIGHUP"), ("window", "SIGTERM")])
def test_a_signal_ends_the_program_and_leaves_no_scratch(start, tmp_path, program, name):
    with start(STALLING + (COMMAND if program == "command" else WINDOW)) as process:
        assert process.stdout.readline() == "writing\n", process.stderr.read()
        assert len(list(tmp_path.glob("*/*goscl-*"))) >= 2
        process.send_signal(getattr(signal, name))
    assert process.returncode == -getattr(signal, name)
    assert files_left(tmp_path) == {"table.xlsx": "earlier"}
