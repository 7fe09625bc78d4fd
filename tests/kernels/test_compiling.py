import math
import os
import runpy
import shutil
import subprocess
import sys
import time
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
import pytest
from llvmlite import binding

import goscl_gui
from goscl_gui.kernels.jit import cache
from goscl_gui.kernels.jit.compiler import linking
from goscl_gui.kernels.jit.decorators import kernel
from goscl_gui.kernels.jit.old_caches import DAY, DAYS_KEPT, remove_unused

OUTER = dedent("""
    from goscl_gui.kernels.jit.decorators import kernel
    from goscl_gui.kernels.inner import number
    @kernel
    def outer():
        return number()
""")
INNER = dedent("""
    from goscl_gui.kernels.jit.decorators import inlined
    @inlined
    def number():
        return {}
""")


def test_a_kernel_is_cached_until_a_callee_in_another_file_changes(tmp_path):
    package = shutil.copytree(Path(goscl_gui.__file__).parent, tmp_path / "goscl_gui")
    (package / "kernels/outer.py").write_text(OUTER)

    def run(number):
        (package / "kernels/inner.py").write_text(INNER.format(number))
        script = "import sys; from goscl_gui.kernels.outer import outer; print(outer(), 'numba' in sys.modules)"
        environment = os.environ | {"GOSCL_CACHE_DIR": str(tmp_path / "cache")}
        return subprocess.check_output([sys.executable, "-B", "-c", script], cwd=tmp_path, env=environment).split()

    assert [run(number) for number in (1, 1, 2)] == [[b"1", b"True"], [b"1", b"False"], [b"2", b"True"]]


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("GOSCL_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(cache, "_used", set())
    return tmp_path


def double(number):
    return 2 * number


def start(number=21):
    """Call a kernel as a new process would, and say where its code came from."""
    with patch.object(linking, "compile_kernel", wraps=linking.compile_kernel) as compiler:
        assert kernel(double)(number) == 2 * number
    return "compiled" if compiler.called else "loaded"


class Parcel(NamedTuple):
    matrix: np.ndarray
    factor: float
    is_wanted: bool


def unpack(parcel, row, out):
    out[0] = parcel.matrix[row, 1] * parcel.factor
    return parcel.matrix.shape[0] - row, out[0], not parcel.is_wanted


def test_arguments_of_every_kind_and_layout_reach_a_kernel_and_its_results_come_back(root):
    matrix = np.arange(12, dtype=np.int32).reshape(3, 4)
    compiled = kernel(unpack)
    for layout in (matrix, matrix.T, matrix[::-1, ::2], matrix.copy()):
        for arguments in (Parcel(layout, -0.5, True), -1), (Parcel(layout, np.float64(3), np.False_), np.int64(2)):
            out = np.zeros(1)
            result = compiled(*arguments, out)
            assert result == unpack(*arguments, np.zeros(1))
            assert (list(map(type, result)), out[0]) == ([int, float, bool], result[1])
    assert len(list(root.rglob("*.kernel"))) == 3


@kernel
def triple(number):
    return 3 * number


def ninefold(number):
    return triple(triple(number))


def test_a_kernel_can_be_called_from_python_after_another_kernel_has_called_it(root):
    assert (kernel(ninefold)(2), triple(2)) == (18, 6)


def step_through(step):
    return len(range(0, 10, step))


def test_an_exception_in_machine_code_is_not_lost(root):
    compiled = kernel(step_through)
    assert compiled(3) == 4
    with pytest.raises(RuntimeError, match="GOSCL_KERNELS=interpreted"):
        compiled(0)


def factorial(number):
    return math.gamma(number + 1)


def test_a_kernel_that_needs_numba_to_run_is_refused(root):
    with pytest.raises(TypeError, match="numba_gamma"):
        kernel(factorial)(3.0)


def test_the_optimiser_may_add_calls_of_the_c_library(root, monkeypatch):
    optimise = linking._optimise
    adds_call = "declare i32 @abs(i32)  define i32 @added(i32 %0) { %2 = call i32 @abs(i32 %0)  ret i32 %2 }"

    def optimise_and_add(module):
        optimise(module)
        module.link_in(binding.parse_assembly(adds_call))

    monkeypatch.setattr(linking, "_optimise", optimise_and_add)
    assert start() == "compiled"


def test_code_is_filed_under_the_source_that_was_imported_though_an_upgrade_has_replaced_that(tmp_path):
    caches = []
    for file in (tmp_path / "kept.py", tmp_path / "upgraded.py"):
        file.write_text("def number(): return 1")
        caches.append(cache.KernelCache(runpy.run_path(str(file))["number"]))
    file.write_text("def number(): return 2")
    assert caches[0].place("") == caches[1].place("")


def test_kernels_that_came_with_the_package_are_used_unless_damaged_or_unwanted(root, monkeypatch):
    monkeypatch.delenv(cache.SKIP_SHIPPED, raising=False)
    monkeypatch.setattr(cache, "_SHIPPED", root / "shipped")
    monkeypatch.setenv("GOSCL_CACHE_DIR", str(root / "shipped"))
    start()
    cache.mark_prepared("doubling")
    monkeypatch.setenv("GOSCL_CACHE_DIR", str(root / "own"))
    assert (start(), cache.is_prepared("doubling"), (root / "own").exists()) == ("loaded", True, False)
    with monkeypatch.context() as unwanted:
        unwanted.setenv(cache.SKIP_SHIPPED, "1")
        assert not cache.is_prepared("doubling")
    DAMAGE["cut short"](*root.rglob("*.kernel"))
    assert [start(), start()] == ["compiled", "loaded"]


def rewritten(change):
    return lambda file: file.write_bytes(change(file.read_bytes()))


def with_zeroed_code(data):
    middle = len(data) // 2
    return data[:middle] + bytes(256) + data[middle + 256 :]


def with_a_folder_in_its_place(file):
    file.unlink()
    (file / "within").mkdir(parents=True)


DAMAGE = {
    "empty": rewritten(lambda data: b""),
    "cut short": rewritten(lambda data: data[:-100]),
    "all zero": rewritten(lambda data: bytes(len(data))),
    "partly zero": rewritten(with_zeroed_code),
    "one bit": rewritten(lambda data: data[:300] + bytes([data[300] ^ 1]) + data[301:]),
    "deleted": Path.unlink,
    "a folder in its place": with_a_folder_in_its_place,
    "a link to nowhere": lambda file: (file.unlink(), file.symlink_to(file.with_name("gone") / "too")),
    "folder deleted": lambda file: shutil.rmtree(file.parent),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_noticed_and_costs_one_compilation(root, damage):
    start()
    cache.mark_prepared("doubling")
    assert cache.is_prepared("doubling")
    DAMAGE[damage](*root.rglob("*.kernel"))
    assert not cache.is_prepared("doubling")
    assert [start(), start()] == ["compiled", "loaded"]


def test_a_whole_file_in_the_place_of_another_is_not_run(root):
    start(21)
    (for_integers,) = root.rglob("*.kernel")
    start(0.25)
    (for_floats,) = set(root.rglob("*.kernel")) - {for_integers}
    shutil.copy(for_integers, for_floats)
    assert [start(0.25), start(0.25), start(21)] == ["compiled", "loaded", "loaded"]


def test_an_empty_marker_vouches_for_nothing(root):
    cache.mark_prepared("doubling")
    DAMAGE["empty"](*root.rglob("*.prepared"))
    assert not cache.is_prepared("doubling")


def test_kernels_run_where_no_cache_can_be_written(root, monkeypatch):
    (root / "file").touch()
    monkeypatch.setenv("GOSCL_CACHE_DIR", str(root / "file/cache"))
    assert [start(), start()] == ["compiled", "compiled"]
    assert not cache.is_cache_writable()


def test_two_processors_that_share_a_home_each_prepare_once(root, monkeypatch):
    start()
    cache.mark_prepared("doubling")
    with monkeypatch.context() as other:
        other.setattr(cache, "processor", lambda: ("another",))
        assert not cache.is_prepared("doubling")
        assert start() == "compiled"
        cache.mark_prepared("doubling")
        assert cache.is_prepared("doubling")
    assert cache.is_prepared("doubling")
    assert start() == "loaded"


MACHINE = "processor-0123456789abcdef"
MODULE = "00112233445566ff"
KERNEL = "_walk-0123456789abcdef.kernel"


def leave(path, days=DAYS_KEPT + 1):
    """Make a file that was last used so many days ago."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    then = time.time() - days * DAY
    os.utime(path, (then, then))
    return path


def test_caches_that_nobody_has_used_for_long_are_removed(root):
    for name in (KERNEL, "0123456789abcdef.prepared", ".goscl-0123456789ab.kernel"):
        leave(root / MACHINE / MODULE / name)
    of_version_0_2 = root / "cpython-311-numba-0.68.1"
    leave(of_version_0_2 / MODULE / "search._walk-131.py311.nbi")
    leave(of_version_0_2 / MODULE / "search._walk-131.py311.1.nbc")
    leave(of_version_0_2 / "prepared-0123456789abcdef")
    cache._tidy_once.cache_clear()
    start()
    assert list(root.iterdir()) == [cache.cache_folder()]


def test_another_version_or_machine_keeps_what_it_uses_and_so_does_this_one_after_a_long_rest(root):
    start(21)
    start(0.25)
    ours = [leave(file) for file in root.rglob("*.kernel")]
    start(21)
    cache.mark_prepared("doubling")
    marker = leave(*root.rglob("*.prepared"))
    theirs = leave(root / MACHINE / MODULE / KERNEL, DAYS_KEPT - 1)
    seldom_needed = leave(theirs.with_name("_probe-0123456789abcdef.kernel"))
    cache._tidy_once.cache_clear()
    cache._tidy_once()
    assert all(file.exists() for file in (*ours, marker, theirs, seldom_needed))
    assert max(file.stat().st_mtime for file in ours) > time.time() - DAY


def test_nothing_that_is_not_ours_is_removed(root):
    strangers = [
        leave(root / "notes.txt"),
        leave(root / "photos" / MODULE / KERNEL),
        leave(root / MACHINE / "notes.txt"),
        leave(root / MACHINE / "backup" / KERNEL),
        leave(root / MACHINE / MODULE / "linux.kernel"),
        leave(root / MACHINE / MODULE / "backup" / KERNEL),
    ]
    if os.name == "posix":
        (root / "cpython-313-numba-0.62.0").symlink_to(root / "photos")
        (root / MACHINE / MODULE[::-1]).symlink_to(root / "photos" / MODULE)
    ours = leave(root / MACHINE / MODULE / KERNEL)
    remove_unused(root, spared=())
    assert not ours.exists()
    assert all(file.exists() for file in strangers)
