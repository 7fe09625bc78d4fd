"""Icons: outlines from resources/icons.toml, drawn in the theme's text colour."""

import tomllib
from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton, QWidget

from goscl_gui.bundled import bundled

_STOCK = {
    "backButton": "back",
    "forwardButton": "forward",
    "toParentButton": "up",
    "foldButton": "close",
}


@cache
def _outlines() -> dict[str, str]:
    return tomllib.loads((bundled("resources") / "icons.toml").read_text(encoding="utf-8"))


def icon(name: str) -> QIcon:
    """Return the icon of that name, in the theme's colours."""
    result = QIcon()
    for mode, group in (
        (QIcon.Mode.Normal, QPalette.ColorGroup.Active),
        (QIcon.Mode.Disabled, QPalette.ColorGroup.Disabled),
    ):
        colour = QGuiApplication.palette().color(group, QPalette.ColorRole.ButtonText).name()
        drawing = QSvgRenderer(
            f'<svg viewBox="0 0 18 18"><path d="{_outlines()[name]}" fill="none" stroke="{colour}" '
            'stroke-width="1.4" stroke-linecap="round" stroke-linejoin="round"/></svg>'.encode()
        )
        for size in (16, 32, 48):
            pixmap = QPixmap(size, size)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                drawing.render(painter)
            result.addPixmap(pixmap, mode)
    return result


def paint_stock_icons(widget: QWidget) -> None:
    """Give the buttons within a widget that fold something away, and Qt's own black ones, the theme's icons."""
    for name, outline in _STOCK.items():
        for button in widget.findChildren(QAbstractButton, name):
            button.setIcon(icon(outline))


def application_icon() -> QIcon:
    """Return the program's own icon."""
    return QIcon(str(bundled("resources") / "goscl-gui.svg"))
