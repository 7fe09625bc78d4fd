"""The table's two places: its tab, or a panel beside the diagram, where one watches a cross change the lattice."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from goscl_gui.document.document import Document
from goscl_gui.document.project.unsaved import is_work
from goscl_gui.gui.shell.actions import ActionSpec
from goscl_gui.gui.shell.window import Window
from goscl_gui.gui.table_editor.table_page import TablePage

_SHARE_OF_WINDOW = 0.36


class SideBySide(QObject):
    """Moves the one TablePage to whichever place the user has opened last."""

    def __init__(self, window: Window, page: TablePage, diagram_tab: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._page = page
        self._diagram_tab = diagram_tab
        self._latest: Document | None = None
        self._tab = _holder_of(page)
        self._beside = _holder_of(page)
        window.add_tab(self._tab, "Table")
        self._panel = window.add_dock(
            self._beside, "Table", Qt.DockWidgetArea.LeftDockWidgetArea, shown=False, share=_SHARE_OF_WINDOW
        )
        self._move_to(self._tab)
        self._panel.visibilityChanged.connect(self._follow_panel)
        window.tabs.currentChanged.connect(self._follow_tabs)
        window.store.document_changed.connect(self._notice_dragging)
        page.wanted.connect(self._bring_up)
        window.commands.add(
            ActionSpec(
                "beside",
                "Side b&y Side",
                "Table",
                309,
                self._toggle,
                tip="Show the table beside the diagram, to watch a cross change the lattice",
                checked=lambda: not self._panel.isHidden(),
            )
        )

    def _toggle(self) -> None:
        self._panel.toggle()
        if not self._panel.isHidden():
            self._window.tabs.setCurrentWidget(self._diagram_tab)
            self._page.setFocus()

    def _bring_up(self) -> None:
        if self._panel.isHidden():
            self._window.tabs.setCurrentWidget(self._tab)
        else:
            self._panel.bring_up()

    def _follow_panel(self) -> None:
        is_beside = not self._panel.isHidden()
        if is_beside == (self._page.parentWidget() is self._beside):
            return
        if is_beside:
            self._move_to(self._beside)
            if self._window.tabs.currentWidget() is self._tab:
                self._window.tabs.setCurrentWidget(self._diagram_tab)
        else:
            self._move_to(self._tab)

    def _follow_tabs(self) -> None:
        current = self._window.tabs.currentWidget()
        if current is self._tab:
            self._panel.fold()
            self._follow_panel()
        elif current is self._diagram_tab and self._panel.isHidden():
            self._page.keeps_places = True

    def _notice_dragging(self) -> None:
        """A new table beside its diagram is laid out afresh at each cross, until the user arranges that."""
        before = self._latest
        after = self._window.store.document
        self._latest = None if self._page.keeps_places else after
        if before is not None and before.table is after.table and is_work(before, after):
            self._page.keeps_places = True

    def _move_to(self, holder: QWidget) -> None:
        holder.layout().addWidget(self._page)  # type: ignore[union-attr]
        self._page.set_narrow(holder is self._beside)
        self._page.show()


def _holder_of(page: TablePage) -> QWidget:
    holder = QWidget()
    holder.setFocusProxy(page)
    QVBoxLayout(holder).setContentsMargins(0, 0, 0, 0)
    return holder
