import os

import pytest
from hypothesis import HealthCheck, settings

from goscl_gui.errors import GosclError
from goscl_gui.render.qt_requirements import loading_qt

# Their tables are so small that the tests would otherwise never reach the machine code.
os.environ.setdefault("GOSCL_KERNELS", "compiled")
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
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


def pytest_configure():
    try:
        with loading_qt():
            import PySide6.QtWidgets  # noqa: F401
    except GosclError as error:
        raise pytest.UsageError(error) from None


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
