"""The `goscl-gui` command."""

import argparse
import gc
import sys

from goscl_gui import __version__
from goscl_gui.errors import GosclError
from goscl_gui.gui.app.requirements import start_qt
from goscl_gui.scratch import tidy_on_termination


@tidy_on_termination()
def main() -> None:
    """Read the command line, and open the window."""
    parser = argparse.ArgumentParser("goscl-gui", description="Open the window. For scripts there is `goscl`.")
    parser.add_argument("file", nargs="?", help="a table, a .goscl project, or sample:NAME")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument("--desktop-entry", action="store_true", help="on Linux, add it to the desktop's applications")
    arguments = parser.parse_args()
    try:
        if arguments.desktop_entry:
            from goscl_gui.gui.app.desktop import install_entry

            print(f"Wrote {install_entry()}")
            return
        # What the libraries make as they load lives for good. Once the window is there, it collects by itself.
        gc.disable()
        application = start_qt()
    except GosclError as error:
        sys.exit(f"goscl-gui: {error}")
    from goscl_gui.api.preparation import Helpers

    # They start before the rest is imported, since the very first diagram waits for them.
    helpers = Helpers()
    try:
        from goscl_gui.gui.app.application import run

        sys.exit(run(application, arguments.file, helpers))
    finally:
        helpers.stop()


if __name__ == "__main__":
    main()
