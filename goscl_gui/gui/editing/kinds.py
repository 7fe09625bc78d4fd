"""How the window presents each kind of scale."""

from typing import NamedTuple

from goscl_gui.model.scales.number import Number
from goscl_gui.model.scales.scale import Scale


class Kind(NamedTuple):
    sign: str
    meaning: str


KINDS = {
    "binary": Kind("×", "An object has the attribute or not. X, 1, yes and true are crosses."),
    "ordinal": Kind("↑", "The values are levels in an order. An object has its own level and every lower one."),
    "number": Kind("≥", "An object has each cut that its number reaches. Use it where only one end is of interest."),
    "interval": Kind("↔", "An object lies on one side of each cut, so that small is found as well as large."),
    "nominal": Kind("=", "The values are categories without an order. An object has its own alone."),
    "set": Kind("∋", "A cell lists several members, and an object has each of them."),
    "lattice": Kind("◇", "The values form a lattice of your own. An object has its element and all below it."),
    "ignore": Kind("–", "The column stays in the table, but gives no conditions."),
}


def sign_of(scale: Scale) -> str:
    return "≤" if isinstance(scale, Number) and scale.direction == "down" else KINDS[scale.kind].sign


def title_of(scale: Scale) -> str:
    return "ignored" if scale.kind == "ignore" else f"{sign_of(scale)} {scale.kind}"
