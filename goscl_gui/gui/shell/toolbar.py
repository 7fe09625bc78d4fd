"""The one toolbar, which gives up its buttons' words before it would give up a control."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from goscl_gui.gui.widgets.text import named

_WORDS = Qt.ToolButtonStyle.ToolButtonTextBesideIcon
_ICONS = Qt.ToolButtonStyle.ToolButtonIconOnly
_AROUND_WORDS = 12
_GIVE = 90
"""So much the search box may be narrowed for the sake of words."""


class Toolbar(QToolBar):
    """Shows words beside its icons while there is room for them."""

    def __init__(self) -> None:
        super().__init__("Toolbar", movable=False, iconSize=QSize(16, 16), toolButtonStyle=_WORDS)
        self.toggleViewAction().setVisible(False)

    def menu_button(self, title: str, menu: QMenu) -> QToolButton:
        """Return a button that opens a menu, and that has words when the others do."""
        button = named(QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup), title)
        button.setText(title)
        button.setMenu(menu)
        button.setToolButtonStyle(self.toolButtonStyle())
        self.toolButtonStyleChanged.connect(button.setToolButtonStyle)
        return button

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self.setToolButtonStyle(_WORDS if self._width_with_words() <= self.width() + _GIVE else _ICONS)
        return super().event(event)

    def _width_with_words(self) -> int:
        """Err on the wide side while words are off, so that they do not come and go."""
        width = self.sizeHint().width()
        if self.toolButtonStyle() == _ICONS:
            for action in self.actions():
                button = self.widgetForAction(action)
                has_words = action.isVisible() and action.priority() != action.Priority.LowPriority
                if has_words and isinstance(button, QToolButton) and not button.icon().isNull():
                    width += self.fontMetrics().horizontalAdvance(button.text()) + _AROUND_WORDS
        return width


def spacer() -> QWidget:
    """Return a widget that pushes the tools after it to the far end."""
    made = QWidget()
    made.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    return made
