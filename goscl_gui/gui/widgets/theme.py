"""The light and dark palettes. Widgets take their colours from the palette, and so follow a change."""

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

THEMES = ("system", "light", "dark")

_Role = QPalette.ColorRole
_TEXT_ROLES = (_Role.WindowText, _Role.Text, _Role.ButtonText)
# Fusion outlines a check box in a darker shade of the window, so in the dark only a lighter base shows it.
_COLOURS = {
    (_Role.Window,): ("#f3f4f6", "#202328"),
    (_Role.Base,): ("#ffffff", "#30343b"),
    (_Role.AlternateBase,): ("#f6f8fa", "#2b2f35"),
    (_Role.Button,): ("#f8f9fb", "#2f333a"),
    (*_TEXT_ROLES, _Role.ToolTipText): ("#1c2127", "#e6e8eb"),
    (_Role.PlaceholderText,): ("#646d78", "#a9b1bb"),
    (_Role.ToolTipBase,): ("#ffffff", "#3b4048"),
    (_Role.Highlight, _Role.Accent): ("#1d6fc4", "#3b82d0"),
    (_Role.HighlightedText,): ("#ffffff", "#ffffff"),
    (_Role.Link, _Role.LinkVisited): ("#1a63b0", "#7db4f0"),
    (_Role.Mid,): ("#d0d5db", "#454a52"),
}
# Fusion tells a handle from its groove, and the chosen tab from the rest, by shades of one colour. Those of a
# dark one are all alike.
_LIGHTER_IN_THE_DARK = {
    "QScrollBar": (_Role.Button, "#59606b"),
    "QTabBar": (_Role.Button, "#454b55"),
    "QMainWindowTabBar": (_Role.Window, "#565d69"),
}


def chosen_theme() -> str:
    """Return "light", "dark" or "system"."""
    return str(QSettings().value("theme", "system"))


def choose_theme(theme: str) -> None:
    """Switch to a theme, and remember it."""
    QSettings().setValue("theme", theme)
    apply_theme()


def apply_theme() -> None:
    """Give the application the palette of the chosen theme."""
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    dark = chosen_theme() == "dark" or (chosen_theme() != "light" and system_is_dark)
    palette = QPalette(QColor(_COLOURS[_Role.Button,][dark]), QColor(_COLOURS[_Role.Window,][dark]))
    for roles, colours in _COLOURS.items():
        for role in roles:
            palette.setColor(role, QColor(colours[dark]))
    for role in _TEXT_ROLES:
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor("#6f7680" if dark else "#9ba2ab"))
    QGuiApplication.setPalette(palette)
    for kind, (role, colour) in _LIGHTER_IN_THE_DARK.items():
        own = QPalette(palette)
        if dark:
            own.setColor(role, QColor(colour))
        QApplication.setPalette(own, kind)  # type: ignore[arg-type]


def tint(palette: QPalette, alpha: int) -> QColor:
    """Return the colour of selection, thin enough for ordinary text to be read on it."""
    colour = palette.color(_Role.Highlight)
    colour.setAlpha(alpha)
    return colour


def is_dark(palette: QPalette) -> bool:
    """Say whether a palette has light text on a dark ground."""
    return palette.color(_Role.Base).lightness() < 128
