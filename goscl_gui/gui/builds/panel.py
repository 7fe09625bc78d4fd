"""The Build panel: what each worker does, the merge tree, and afterwards the summary."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from goscl_gui.building.options import usable_cores
from goscl_gui.gui.builds.builder import Builder
from goscl_gui.gui.builds.tree import TreeView
from goscl_gui.gui.lists.rows import RowsView
from goscl_gui.gui.widgets.text import named, plain_label

_TIPS = {"Worker": "One of the threads or processes that share the build", "Doing": "The part that it works on now"}
_NOTHING_BUILT = "Nothing has been built for this table yet. Choose Tools > Build… to start."
_NEXT = "The Concepts tab lists them. The Show box chooses which of them the diagram draws."


class BuildPanel(QWidget):
    """The panel that follows a running build, and then sums it up."""

    def __init__(self, builder: Builder) -> None:
        super().__init__()
        self._builder = builder
        self.headline = named(plain_label(), "State of the build")
        self.headline.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._next = plain_label(_NEXT, muted=True)
        self._unbounded = self.maximumHeight()
        self.tree = TreeView()
        self.workers = RowsView("Workers")
        self.workers.setMinimumHeight(80)
        self.workers.setMaximumHeight(self.tree.sizeHint().height())
        column, row = QVBoxLayout(self), QHBoxLayout()
        column.addWidget(self.headline)
        column.addWidget(self._next)
        column.addLayout(row, 1)
        column.addStretch()
        row.addWidget(self.tree, 3)
        row.addWidget(self.workers, 2)
        self._timer = QTimer(self, interval=100, singleShot=True)
        self._timer.timeout.connect(self._follow)
        builder.changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _follow(self) -> None:
        if not self.isVisible():
            return
        builder = self._builder
        state = self._builder.progress
        self.tree.show_tree(state.tree if state else None)
        self.workers.setVisible(builder.is_building)
        # A summary alone leaves the room to the diagram.
        brief = not builder.is_building and not (state and state.tree)
        self._next.setVisible(brief and state is not None)
        self.setMaximumHeight(4 * self.fontMetrics().lineSpacing() + 8 if brief else self._unbounded)
        if not builder.is_building:
            self.headline.setText(builder.outcome or _NOTHING_BUILT)
            return
        self.headline.setText(state.sentence() if state else "Starting")
        busy = state.activities if state else ()
        options = builder.options
        count = max(len(busy), options.workers or (1 if options.scheduler else usable_cores()))
        doing = [*busy, *["waiting"] * count]
        place = self.workers.verticalScrollBar().value()
        self.workers.rows.fill(
            list(_TIPS), count, lambda row, column: doing[row] if column else str(row + 1), tips=_TIPS
        )
        self.workers.stretch(1)
        self.workers.verticalScrollBar().setValue(place)
        self._timer.start()
