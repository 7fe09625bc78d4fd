"""Where an arrow key takes the cursor among the spots of a focus."""

from PySide6.QtCore import Qt

from goscl_gui.render.cards.board import Rect
from goscl_gui.render.focus.draft import PATH, REFINEMENT, Spot
from goscl_gui.render.focus.picture import FocusPicture

_Key = Qt.Key
ARROWS = (_Key.Key_Up, _Key.Key_Down, _Key.Key_Left, _Key.Key_Right)
_COST_OF_SIDESTEP = 4
"""A spot that lies beside the arrow's way seems so many times further off."""
_COST_OF_SLANT = 0.05


def with_role(picture: FocusPicture, role: str) -> list[Spot]:
    """Return the nodes of one role: the path from the top, and refinements from the best lane on."""
    return [spot for spot in picture.spots if spot.node is not None and spot.node.role == role]


def next_spot(picture: FocusPicture, cursor: Spot | None, key: int) -> Spot | None:
    """Return the spot that an arrow key leads to. No cursor stands for the focus card."""
    clickable = [spot for spot in picture.spots if spot.effect is not None and spot is not cursor]
    if cursor is None:
        on_card = [spot for spot in clickable if picture.card.box.holds(*spot.box.centre)]
        first_choices: dict[int, list[Spot]] = {
            _Key.Key_Down: with_role(picture, REFINEMENT)[:1],
            _Key.Key_Up: with_role(picture, PATH)[-1:],
            _Key.Key_Left: on_card[-2:-1],
            _Key.Key_Right: on_card[-1:],
        }
        if first_choices[key]:
            return first_choices[key][0]
    start = _turned((cursor or picture.card).box, key)
    ahead = {spot: box for spot in clickable if (box := _turned(spot.box, key)).y >= start.bottom - 1}
    return min(ahead, key=lambda spot: _distance(start, ahead[spot]), default=cursor)


def _turned(box: Rect, key: int) -> Rect:
    """Mirror a box so that the arrow points down."""
    if key in (_Key.Key_Left, _Key.Key_Right):
        box = Rect(box.y, box.x, box.height, box.width)
    return box._replace(y=-box.bottom) if key in (_Key.Key_Up, _Key.Key_Left) else box


def _distance(start: Rect, box: Rect) -> float:
    sidestep = max(box.x - start.right, start.x - box.right, 0)
    slant = abs(box.x + box.width / 2 - start.x - start.width / 2)
    return box.y - start.bottom + _COST_OF_SIDESTEP * sidestep + _COST_OF_SLANT * slant
