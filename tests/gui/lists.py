"""What must hold of every list in the window."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QTextDocumentFragment
from PySide6.QtWidgets import QAbstractItemView, QApplication, QTableView

ACROSS = Qt.Orientation.Horizontal
CHECKED_COLUMNS = 30


def lists_in(widget):
    """Return the lists, tables and headers in sight that have something in them."""
    views = widget.findChildren(QAbstractItemView)
    return [view for view in views if view.isVisible() and view.isEnabled() and view.model().rowCount()]


def right_click(view):
    """Right-click at the start of a list, and return the menu that opens."""
    at = QPoint(8, 8)
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, view.viewport().mapToGlobal(at))
    QApplication.sendEvent(view.viewport(), event)
    return QApplication.activePopupWidget()


def unexplained_headers(widget):
    """Return the headers whose tooltip says no more than they do, in all tables, be they in sight or not."""
    lacking = []
    for view in widget.findChildren(QTableView):
        for column in range(
            0 if view.horizontalHeader().isHidden() else min(view.model().columnCount(), CHECKED_COLUMNS)
        ):
            header = view.model().headerData(column, ACROSS).strip()
            tip = view.model().headerData(column, ACROSS, Qt.ItemDataRole.ToolTipRole) or ""
            if QTextDocumentFragment.fromHtml(tip).toPlainText().strip() in ("", header):
                lacking.append((view.accessibleName(), header))
    return lacking
