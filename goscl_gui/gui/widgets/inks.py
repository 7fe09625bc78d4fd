"""The colours of pictures that are painted in a widget."""

from PySide6.QtWidgets import QWidget

from goscl_gui.gui.widgets.theme import is_dark
from goscl_gui.render.ink import INKS, Ink


def ink_of(widget: QWidget) -> Ink:
    """Return the colours of pictures in a widget's theme."""
    return INKS["dark" if is_dark(widget.palette()) else "light"]
