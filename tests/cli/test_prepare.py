import json
import shutil
from pathlib import Path

from goscl_gui.api import preparation, rehearsal
from goscl_gui.kernels.jit.cache import SKIP_SHIPPED, cache_folder, folders_to_read
from goscl_gui.kernels.jit.outlook import announce_compiling


def test_prepare_compiles_what_is_missing_and_then_has_nothing_to_do(command, monkeypatch, tmp_path):
    rehearsal.PARTS["engine"]()
    no_markers = shutil.ignore_patterns("*.prepared", ".*")
    for folder in filter(Path.is_dir, folders_to_read()):
        shutil.copytree(folder, tmp_path / folder.name, ignore=no_markers, dirs_exist_ok=True)
    monkeypatch.setenv(SKIP_SHIPPED, "1")
    monkeypatch.setenv("GOSCL_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(preparation, "PARTS", ["engine"])
    for file in cache_folder().glob("*/index_hashes-*.kernel"):
        file.unlink()

    status, output, messages = command("prepare", "--json")
    assert (status, json.loads(output)) == (0, {"folder": str(cache_folder()), "compiled": True})
    assert "Compiling" in messages
    assert list(cache_folder().glob("*/index_hashes-*.kernel"))
    assert command("prepare") == (0, f"Already prepared: {cache_folder()}\n", "")


def test_prepare_names_a_cache_folder_that_cannot_be_written(command, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv(SKIP_SHIPPED, "1")
    monkeypatch.setenv("GOSCL_CACHE_DIR", str(tmp_path / "file"))
    status, _, messages = command("prepare")
    assert status == 1
    assert "cannot be written. Set GOSCL_CACHE_DIR" in messages


def test_a_command_that_compiles_says_so_once(command, monkeypatch):
    def compile_two():
        for name in ("one", "another"):
            announce_compiling(name)

    monkeypatch.setattr(preparation, "missing_parts", list)
    monkeypatch.setattr(preparation, "prepare", compile_two)
    assert command("prepare")[2].count("`goscl prepare` does all of that ahead") == 1
