import os
import shutil
import subprocess
import sys

from goscl_gui.kernels import compiling

OUTER = """
from goscl_gui.kernels.compiling import kernel
from goscl_gui.kernels.inner import number
@kernel
def outer():
    return number()
"""
INNER = """
from goscl_gui.kernels.compiling import inlined
@inlined
def number():
    return {}
"""


def run(folder, number, cache):
    (folder / "goscl_gui/kernels").mkdir(parents=True, exist_ok=True)
    (folder / "goscl_gui/__init__.py").touch()
    shutil.copy(compiling.__file__, folder / "goscl_gui/kernels")
    (folder / "goscl_gui/kernels/outer.py").write_text(OUTER)
    (folder / "goscl_gui/kernels/inner.py").write_text(INNER.format(number))
    script = "from goscl_gui.kernels.outer import outer; print(outer(), len(outer.stats.cache_hits))"
    environment = os.environ | {"GOSCL_CACHE_DIR": str(cache)}
    return subprocess.check_output([sys.executable, "-B", "-c", script], cwd=folder, env=environment, text=True).split()


def test_a_kernel_is_cached_until_a_callee_in_another_file_changes(tmp_path):
    assert [run(tmp_path, number, tmp_path / "cache") for number in (1, 1, 2)] == [["1", "0"], ["1", "1"], ["2", "0"]]


def test_kernels_run_where_no_cache_can_be_written(tmp_path):
    (tmp_path / "file").touch()
    assert run(tmp_path, 1, tmp_path / "file/cache") == ["1", "0"]
