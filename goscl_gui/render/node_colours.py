"""The colour of each node of a classical diagram."""

import numpy as np

from goscl_gui.analysis.outcomes.outcome import FEW_OBJECTS
from goscl_gui.arrays import Flags
from goscl_gui.diagram.scene import Subject
from goscl_gui.render.ink import Colours, Ink
from goscl_gui.render.outcome_colours import figure_colours


def node_colours(subject: Subject, ink: Ink, nodes: np.ndarray) -> Colours | None:
    """Return the colours of these nodes, unless colour shows nothing."""
    if subject.colour is not None:
        return ink.on_ramp(subject.colour.levels[nodes])
    if subject.figures is not None:
        return figure_colours(ink, subject.figures.take(nodes))
    return None


def shows_outcome(subject: Subject) -> bool:
    """Tell whether the nodes' colour is the outcome's, which a selection does not fade."""
    return subject.colour is None and subject.figures is not None


def only_outlined(subject: Subject, nodes: np.ndarray) -> Flags:
    """Flag those of the nodes whose outcome rests on too few objects to fill them with its colour."""
    if subject.figures is None or not shows_outcome(subject):
        return np.zeros(len(nodes), np.bool_)
    return subject.figures.known[nodes] < FEW_OBJECTS
