"""The scale editor's page for a lattice of one's own: its order as text, and its diagram."""

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QPlainTextEdit, QVBoxLayout

from goscl_gui.document.scale_aids.orders import Completion, complete, order_text, read_order
from goscl_gui.errors import GosclError
from goscl_gui.gui.scale_editor.latest import Latest
from goscl_gui.gui.scale_editor.order_picture import OrderPicture
from goscl_gui.gui.scale_editor.page import Draft, Page, PageSupplies
from goscl_gui.gui.widgets.controls import button
from goscl_gui.gui.widgets.text import named, plain_label
from goscl_gui.model.scales.own_lattice import OwnLattice


class OrderPage(Page):
    """An order that is typed, drawn as it is typed, and completed to a lattice on request."""

    is_wide = True

    def __init__(self, scale: OwnLattice, supplies: PageSupplies) -> None:
        super().__init__(scale, supplies)
        self._scale = scale
        self._text = named(QPlainTextEdit(order_text(scale.covers), tabChangesFocus=True), "Order")
        self._text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.picture = OrderPicture()
        self._mend = button("&Add the Needed Elements", self._add_needed, "Complete the order to a lattice")
        self._mend.hide()
        self._drawing = Latest(supplies.jobs, "draw order", self._show, self._keep)
        self._text.textChanged.connect(self._draw)
        self._text.textChanged.connect(self.changed)
        self._lay_out()
        self.setFocusProxy(self._text)

    def draft(self) -> Draft:
        text = self._text.toPlainText()
        first = self._scale

        def make() -> OwnLattice:
            pairs = read_order(text)
            # The text lists the pairs in another sequence, which alone is no edit.
            return first if set(pairs) == set(first.covers) else OwnLattice(pairs)

        return make

    def showEvent(self, event: QShowEvent) -> None:
        self._draw()

    def hideEvent(self, event: QHideEvent) -> None:
        self._drawing.stop()

    def _lay_out(self) -> None:
        left = QVBoxLayout()
        left.addWidget(self._text)
        left.addWidget(self._mend)
        row = QHBoxLayout()
        row.addLayout(left, 2)
        row.addWidget(self.picture, 3)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(row, 1)
        column.addWidget(plain_label("Write lower < upper on each line, such as: any < red, blue < all", muted=True))

    def _draw(self) -> None:
        text = self._text.toPlainText()
        self._drawing.ask(lambda job: complete(read_order(text)))

    def _show(self, completion: Completion | None) -> None:
        self.picture.completion = completion
        self.picture.update()
        self._mend.setVisible(completion is not None and completion.mends)

    def _keep(self, error: Exception) -> None:
        """Leave the last picture while a line is half typed; the dialog says what is wrong with it."""
        self._mend.hide()
        if not isinstance(error, GosclError):
            raise error

    def _add_needed(self) -> None:
        if self.picture.completion is not None and not self._drawing.is_busy:
            # Typed in, so that the editor's own undo takes it back.
            self._text.selectAll()
            self._text.insertPlainText(order_text(self.picture.completion.pairs()))
            self._text.setFocus()
