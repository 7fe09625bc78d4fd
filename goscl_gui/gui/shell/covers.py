"""Views that have a widget of their own, which covers the Diagram tab."""

from collections.abc import Callable

from PySide6.QtWidgets import QApplication, QVBoxLayout, QWidget

from goscl_gui.gui.shell.window import Window


def cover(window: Window, tab: QWidget, page: QWidget, is_wanted: Callable[[], bool]) -> None:
    """Let a page cover a tab, and take its keys, whenever what the store shows wants it."""
    layout = tab.layout()
    if layout is None:
        layout = QVBoxLayout(tab)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSizeConstraint(QVBoxLayout.SizeConstraint.SetNoConstraint)
    layout.addWidget(page)
    page.hide()

    def cover_or_uncover() -> None:
        if is_wanted() != page.isHidden():
            return
        had_keys = tab.hasFocus() or tab.isAncestorOf(QApplication.focusWidget() or window)
        # Another page may just have taken over.
        if is_wanted() or tab.focusProxy() is page:
            tab.setFocusProxy(page if is_wanted() else None)  # type: ignore[arg-type]
        page.setVisible(is_wanted())
        if had_keys:
            tab.setFocus()

    window.store.shown_changed.connect(cover_or_uncover)
