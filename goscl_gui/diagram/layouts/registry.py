"""The layouts. The menu, the command, the Python API and the project file read this table."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from goscl_gui.deferred import deferred
from goscl_gui.errors import InputError

if TYPE_CHECKING:
    from goscl_gui.arrays import Floats
    from goscl_gui.diagram.geometry import Positions
    from goscl_gui.diagram.layouts.outline import Outline


@dataclass(frozen=True)
class Layout:
    """One way to place the nodes of a diagram."""

    title: str
    tip: str
    place: "Callable[[Outline, Floats], Positions]"
    """Takes an outline of two nodes or more, and half the width that each node wants for its label.

    The positions must be on the grid and APART, with every edge leading down.
    """
    keeps_rows: bool = False
    """Whether nodes that are added later must stand in rows too."""


LAYOUTS = {
    "auto": Layout(
        title="Automatic",
        tip="The best of the others",
        place=deferred("goscl_gui.diagram.layouts.automatic:place"),
    ),
    "additive": Layout(
        title="Additive",
        tip="A direction for each condition, so that cubes look like cubes",
        place=deferred("goscl_gui.diagram.layouts.additive:place"),
    ),
    "untangled": Layout(
        title="Untangled",
        tip="Few crossings and few slopes",
        place=deferred("goscl_gui.diagram.layouts.untangled:place"),
    ),
    "layered": Layout(
        title="Layered",
        tip="In rows; quick for thousands of concepts",
        place=deferred("goscl_gui.diagram.layouts.layered:place"),
        keeps_rows=True,
    ),
}


def layout_named(name: str) -> Layout:
    """Return the layout that a user asks for."""
    if name not in LAYOUTS:
        raise InputError(f"There is no layout “{name}”. Choose from {', '.join(LAYOUTS)}.")
    return LAYOUTS[name]
