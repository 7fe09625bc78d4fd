"""What the theory's terms mean, for tooltips."""

import re

from goscl_gui.model.scales.condition import SIGNS
from goscl_gui.model.scales.scale import Scale

ABOUT_STABILITY = (
    "About how many of its rows would have to go before its conditions changed. That is its stability, −log₂(1 − σ), "
    "where σ is the share of the subsets of its rows that have just these conditions. A range gives the bounds."
)
ABOUT_LINKS = "A concept is a group of rows with all that they share. A link joins it to a next larger one (a cover)."
_ABOUT_KNOWN = "After a column's name, “known” means that the cell is not missing."
_KNOWN = re.compile(rf"\S{SIGNS['known']}(?:[,;:]| and |$)", re.MULTILINE)


def about_scale(scale: Scale) -> str:
    """Say how a column is read, and what the mark of its scale stands for."""
    return f"Scale: {scale.title}. {scale.meaning}"


def gloss(text: str) -> str:
    """Explain the word in some conditions that does not speak for itself, if they have it."""
    return _ABOUT_KNOWN if _KNOWN.search(text) else ""


def glossed(text: str) -> str:
    """Return a text about conditions, followed by its `gloss`."""
    explanation = gloss(text)
    return f"{text}\n\n{explanation}" if explanation else text


def as_header(noun: str) -> str:
    """Begin the user's word for the objects with a capital, and leave the rest as it is.

    >>> as_header("passengers"), as_header("EU states")
    ('Passengers', 'EU states')
    """
    return noun[:1].upper() + noun[1:]
