"""The light and dark themes: the palette and the one style sheet, both filled in from resources/style/theme.toml."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from string import Template

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from goscl_gui.bundled import bundled

THEMES = ("system", "light", "dark")

_Role = QPalette.ColorRole
_TEXT_ROLES = (_Role.WindowText, _Role.Text, _Role.ButtonText)
_ROLES = {
    "chrome": (_Role.Window,),
    "surface": (_Role.Base,),
    "stripe": (_Role.AlternateBase,),
    "raised": (_Role.Button, _Role.ToolTipBase),
    "text": (*_TEXT_ROLES, _Role.ToolTipText),
    "muted": (_Role.PlaceholderText,),
    "accent": (_Role.Highlight, _Role.Accent),
    "on_accent": (_Role.HighlightedText,),
    "link": (_Role.Link, _Role.LinkVisited),
    "outline": (_Role.Mid,),
}


@cache
def _values(dark: bool) -> dict[str, str]:
    """Return a theme's colours, spacing and type by their names."""
    theme = tomllib.loads((bundled("resources") / "style" / "theme.toml").read_text(encoding="utf-8"))
    colours = {name: in_dark if dark else in_light for name, (in_light, in_dark) in theme["colours"].items()}
    return {**colours, **theme["spacing"], **theme["type"]}


def chosen_theme() -> str:
    """Return "light", "dark" or "system"."""
    return str(QSettings().value("theme", "system"))


def choose_theme(theme: str) -> None:
    """Switch to a theme, and remember it."""
    QSettings().setValue("theme", theme)
    apply_theme()


def apply_theme() -> None:
    """Give the application the palette and the style sheet of the chosen theme."""
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    dark = chosen_theme() == "dark" or (chosen_theme() != "light" and system_is_dark)
    application = _application()
    folder = bundled("resources") / "style"
    template = Template((folder / "controls.qss").read_text(encoding="utf-8"))
    sheet = template.substitute(_values(dark), folder=folder.as_posix())
    if sheet != application.styleSheet():
        # Under a style sheet, widgets would keep the palette that they had.
        application.setStyleSheet("")
        application.setPalette(_palette(_values(dark)))
        application.setStyleSheet(sheet)


@contextmanager
def styled_afterwards() -> Iterator[None]:
    """Lift the style sheet while many widgets are made. Under it, each is styled anew whenever it gets a parent."""
    application = _application()
    sheet = application.styleSheet()
    application.setStyleSheet("")
    try:
        yield
    finally:
        application.setStyleSheet(sheet)


def _application() -> QApplication:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    return application


def _palette(values: dict[str, str]) -> QPalette:
    palette = QPalette(QColor(values["raised"]), QColor(values["chrome"]))
    for name, roles in _ROLES.items():
        for role in roles:
            palette.setColor(role, QColor(values[name]))
    for role in _TEXT_ROLES:
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(values["disabled"]))
    return palette


def theme_colour(palette: QPalette, name: str) -> QColor:
    """Return a colour of theme.toml for which palettes have no role."""
    return QColor(_values(is_dark(palette))[name])


def tint(palette: QPalette, alpha: int) -> QColor:
    """Return the colour of selection, thin enough for ordinary text to be read on it."""
    colour = palette.color(_Role.Highlight)
    colour.setAlpha(alpha)
    return colour


def is_dark(palette: QPalette) -> bool:
    """Say whether a palette has light text on a dark ground."""
    # A style sheet's backgrounds, even a transparent one, replace the other grounds in a widget's palette.
    return palette.color(_Role.AlternateBase).lightness() < 128
