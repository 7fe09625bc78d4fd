import errno
import os
from pathlib import Path

import pytest

from goscl_gui.errors import InputError
from goscl_gui.whole_file import replacing


@pytest.fixture
def earlier(tmp_path):
    (path := tmp_path / "t.csv").write_bytes(b"earlier")
    return path


@pytest.mark.parametrize(
    ("step", "code", "remedy"),
    [("os.fsync", errno.ENOSPC, "free some space"), ("pathlib.Path.replace", errno.EACCES, "close the program")],
)
def test_a_failure_leaves_the_earlier_file_and_no_scratch(earlier, monkeypatch, step, code, remedy):
    def fail(*arguments):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(step, fail)
    with pytest.raises(InputError, match=remedy), replacing(earlier) as scratch:
        scratch.write_bytes(b"later")
    assert {path: path.read_bytes() for path in earlier.parent.iterdir()} == {earlier: b"earlier"}


def test_a_file_that_the_user_may_not_write_is_not_replaced(earlier, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: Path(path) != earlier)
    with pytest.raises(InputError, match="it is read-only"), replacing(earlier):
        pass
    assert earlier.read_bytes() == b"earlier"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
def test_only_an_ordinary_file_is_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "t.csv")
    with pytest.raises(InputError, match="a pipe"), replacing(pipe):
        pass
    assert pipe.is_fifo()
