import gc
import os
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, settings

from goscl_gui.errors import GosclError
from goscl_gui.render.qt_requirements import loading_qt

# Their tables are so small that the tests would otherwise never reach the machine code.
os.environ.setdefault("GOSCL_KERNELS", "compiled")
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# Each of some sixty child processes would otherwise translate the package to bytecode again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
if os.name == "nt":
    # There the offscreen platform looks for fonts only where it is told to.
    os.environ.setdefault("QT_QPA_FONTDIR", rf"{os.environ['WINDIR']}\Fonts")

# Seeded, and without deadlines, since the first example may compile a kernel.
settings.register_profile(
    "quick",
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=HealthCheck,
)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=300, derandomize=False)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

# Most objects come from libraries and live for good. Going through them again and again would take a tenth of the time.
gc.set_threshold(50_000)

LONGEST = ("test_random_walk.py", "test_processors.py")


def pytest_configure():
    try:
        with loading_qt():
            import PySide6.QtWidgets  # noqa: F401
    except GosclError as error:
        raise pytest.UsageError(error) from None


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes():
    """Compile each kernel once, on all cores, and not in every worker. The tests will tell of one that fails."""
    from goscl_gui.api.preparation import prepare

    with suppress(GosclError):
        prepare()


def pytest_collection_modifyitems(items):
    """Start with the longest tests, so that no worker is left with one at the end."""
    items.sort(key=lambda item: item.path.name not in LONGEST)
    gc.freeze()


@pytest.fixture
def command(capsys, monkeypatch):
    """Run `goscl` in this process; return its exit status, output and messages, which have no lines of progress."""
    from goscl_gui.cli.main import main

    monkeypatch.setattr("goscl_gui.cli.console._SECONDS_BETWEEN_LINES", 24 * 60 * 60)

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return stop.value.code, *capsys.readouterr()

    return run
