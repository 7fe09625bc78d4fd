import io
import json
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from goscl_gui.building import build as building
from goscl_gui.cli import console

GOSCL = [sys.executable, "-m", "goscl_gui.cli.main"]


@pytest.mark.parametrize(
    "call",
    [
        "info p.goscl --write-schema p.goscl",
        "convert p.goscl -o p.goscl --to csv",
        "build p.goscl --keep wide -o p.goscl",
        "info sample:panels --schema s.toml --write-schema s.toml",
    ],
)
def test_no_output_replaces_what_is_read(command, tmp_path, monkeypatch, call):
    monkeypatch.chdir(tmp_path)
    command("build", "sample:panels", "-o", "p.goscl")
    assert command("build", "p.goscl", "-o", "p.goscl")[0] == 0
    Path("s.toml").write_text("# mine", "utf-8")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    status, _, message = command(*call.split())
    assert status == 1
    assert "being read" in message
    assert before == {path: path.read_bytes() for path in tmp_path.iterdir()}


def test_a_project_that_is_saved_during_its_build_is_kept(command, tmp_path, monkeypatch):
    command("build", "sample:panels", "-o", path := tmp_path / "p.goscl")
    build = building.build_lattice
    monkeypatch.setattr(building, "build_lattice", lambda *given: path.write_bytes(b"newer") and build(*given))
    status, _, message = command("build", path, "-o", path)
    assert (status, path.read_bytes(), "changed by another" in message) == (1, b"newer", True)


@pytest.mark.parametrize(
    "call",
    [
        *(f"{name} sample:panels" for name in ("build", "draw", "rules", "convert")),
        "generate --objects 3 --attributes 3 --sparseness 0.5",
        "text documents",
    ],
)
def test_an_unknown_suffix_is_bad_input_in_every_command(command, tmp_path, call):
    status, _, message = command(*call.split(), "-o", tmp_path / "result.xyz")
    assert (status, "result.xyz: " in message) == (1, True)


@pytest.mark.parametrize("call", ["convert sample:panels", "generate --objects 3 --attributes 3 --sparseness 0.5"])
def test_commands_that_write_a_table_take_json(command, tmp_path, call):
    output = command(*call.split(), "-o", tmp_path / "t.csv", "--json")[1]
    assert json.loads(output) == {"file": str(tmp_path / "t.csv")}


def test_the_formats_are_listed_as_json(command):
    assert {"name": "oal", "suffixes": [".oal"], "writable": False} in json.loads(command("formats", "--json")[1])[
        "formats"
    ]


def test_a_name_that_the_system_refuses_gets_a_message(command):
    status, _, message = command("build", "sample:panels", "-o", "x" * 300 + ".csv")
    assert (status, message[:9]) == (1, "goscl: xx")


@pytest.mark.parametrize(("error", "status"), [(MemoryError, 1), (KeyboardInterrupt, 130)])
def test_no_memory_and_ctrl_c_end_with_their_status(command, monkeypatch, error, status):
    def fail(*arguments):
        raise error

    monkeypatch.setattr("goscl_gui.building.build.build_lattice", fail)
    assert command("build", "sample:panels")[:2] == (status, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_under_standard_output_gets_one_line():
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*GOSCL, "--version"], stdout=full, stderr=subprocess.PIPE, check=False)
    assert (done.returncode, done.stderr[:6], done.stderr.count(b"\n")) == (1, b"goscl:", 1)


def test_a_closed_pipe_ends_in_silence():
    reader, writer = os.pipe()
    os.close(reader)
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    done = subprocess.run([*GOSCL, "--version"], stdout=writer, stderr=subprocess.PIPE, env=buffered, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_a_pipe_gets_utf_8_whatever_the_system_prefers():
    output = subprocess.check_output([*GOSCL, "generate", "-h"], env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "V − 1" in " ".join(output.decode("utf-8").split())


def test_progress_in_a_log_does_not_repeat_itself(capsys, monkeypatch):
    looks = threading.Semaphore(0)
    monkeypatch.setattr(console, "_SECONDS_BETWEEN_LINES", 0.001)
    monkeypatch.setattr(console, "percent", lambda fraction: looks.release() or "50%")
    with console.working("Reading") as report:
        report("Reading", 0.5)
        for _ in range(3):
            looks.acquire()
    assert capsys.readouterr().err.splitlines().count("Reading (50%)") == 1


STEERING = "\x1b\x9b\u2028\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\u206e\ufff9"


@pytest.mark.parametrize("call", ["info", "info --json", "neighbours", "neighbours --having unknown"])
def test_no_name_steers_the_terminal(command, tmp_path, call):
    joined_script = "می\u200cخواهم"
    table = f"name,a{STEERING}b,{joined_script}\nduck{STEERING}s,X,X\nhen,X,\nfish,,X\nstone,,\n"
    (path := tmp_path / "gpj.\u202etable.csv").write_text(table, "utf-8")
    name, *options = call.split()
    _, output, messages = command(name, path, *options)
    assert not set(output + messages) & set(STEERING)
    assert "--json" in options or ("�" in output + messages and joined_script in output + messages)


def test_no_name_steers_the_terminal_from_the_progress_bar(monkeypatch):
    drawn = threading.Event()

    class Terminal(io.StringIO):
        def isatty(self):
            return True

        def write(self, text):
            if "Reading" in text:
                drawn.set()
            return super().write(text)

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    monkeypatch.setattr(console, "_SECONDS_UNSHOWN", 0)
    with console.working("Reading a\u202eb"):
        drawn.wait()
    assert "Reading a�b" in terminal.getvalue()


def test_no_table_replaces_one_of_its_documents(command, tmp_path):
    (tmp_path / "story.txt").write_text("wheat prices", "utf-8")
    assert command("text", tmp_path, "-o", tmp_path / "story.txt")[0] == 1
    assert (tmp_path / "story.txt").read_text("utf-8") == "wheat prices"
