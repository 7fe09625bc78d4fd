"""The colours of a diagram, as #rrggbb."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from goscl_gui.errors import InputError

Colours = NDArray[np.float64]
"""A row (red, green, blue), from 0 to 255, for each of some things."""


@dataclass(frozen=True)
class Ink:
    """The colours of one theme."""

    paper: str
    edge: str
    outline: str
    node: str
    upper_half: str
    """Of a node that introduces a condition."""
    lower_half: str
    """Of a node that introduces an object."""
    attribute: str
    """Of the text of conditions."""
    object: str
    note: str
    """Of text that counts or explains."""
    accent: str
    """Of the selection."""
    ramp: tuple[str, ...]
    """From low to high. Lightness runs one way, so the order survives any colour blindness, and grey print."""
    diverging: tuple[str, ...]
    """Of an outcome: from low, by way of the whole table's value in the middle, to high. None is like the accent."""
    categories: tuple[str, ...]
    """Of an outcome's categories, commonest first. The last is for all further ones."""

    def on_ramp(self, levels: NDArray[np.float64]) -> Colours:
        """Return the colour of each level from 0 to 1; NaN has that of a plain node."""
        stops = np.array([channels(colour) for colour in self.ramp])
        stop_levels = np.linspace(0, 1, len(stops))
        colours = np.column_stack([np.interp(levels, stop_levels, channel) for channel in stops.T])
        colours[np.isnan(levels)] = channels(self.node)
        return colours

    def faded(self, colour: str, strength: float) -> str:
        """Mix a colour with the paper. At the strength 1 it stays as it is, and at 0 it is gone."""
        return _named_mix(colour, self.paper, strength)

    def faded_channels(self, colours: Colours, strength: float) -> Colours:
        """Fade many colours at once."""
        return _mix(colours, channels(self.paper), strength)


INKS = {
    "light": Ink(
        paper="#ffffff",
        edge="#8591a0",
        outline="#2b3440",
        node="#ffffff",
        upper_half="#3b86d8",
        lower_half="#2b3440",
        attribute="#14569e",
        object="#2b3440",
        note="#646d78",
        accent="#e07000",
        ramp=("#fff3b8", "#fdc05a", "#ea7440", "#b03560", "#521a6b"),
        diverging=("#1f62ad", "#8fbbe0", "#ececee", "#e59ab4", "#b0174f"),
        categories=("#2f74c0", "#c2306b", "#1f9a78", "#7e57c2", "#8f9a1b", "#17a2c4", "#8a5a44", "#8d949c"),
    ),
    "dark": Ink(
        paper="#1b1d21",
        edge="#6f7a88",
        outline="#d5dae1",
        node="#1b1d21",
        upper_half="#4d9bf0",
        lower_half="#d5dae1",
        attribute="#8cc0fa",
        object="#dde1e6",
        note="#9aa3ad",
        accent="#ffa63d",
        ramp=("#fff3b8", "#fdc05a", "#ea7440", "#b03560", "#602478"),
        diverging=("#5fb0ff", "#3a6c9e", "#464a52", "#a2456b", "#ff6f9f"),
        categories=("#5aa2f0", "#f06a9b", "#3cc49c", "#a98bea", "#bcc63f", "#45cbe8", "#c08d74", "#8d949c"),
    ),
    "mono": Ink(
        paper="#ffffff",
        edge="#000000",
        outline="#000000",
        node="#ffffff",
        upper_half="#9a9a9a",
        lower_half="#000000",
        attribute="#000000",
        object="#000000",
        note="#000000",
        accent="#000000",
        ramp=("#f2f2f2", "#262626"),
        diverging=("#ffffff", "#b4b4b4", "#262626"),
        categories=("#262626", "#d9d9d9", "#737373", "#f2f2f2", "#4d4d4d", "#a6a6a6"),
    ),
}


def ink_named(name: str) -> Ink:
    """Return the colours of the theme that a user asks for."""
    if name not in INKS:
        raise InputError(f"There is no theme “{name}”. Choose from {', '.join(INKS)}.")
    return INKS[name]


def channels(colour: str) -> Colours:
    """Return a colour's red, green and blue.

    >>> channels("#ff8000").tolist()
    [255.0, 128.0, 0.0]
    """
    return np.array(list(bytes.fromhex(colour.removeprefix("#"))), np.float64)


def name_of(colour: Colours) -> str:
    """Write red, green and blue as #rrggbb."""
    return "#" + colour.round().astype(np.uint8).tobytes().hex()


def _mix(colours: Colours, other: Colours, share: float) -> Colours:
    return share * colours + (1 - share) * other


@lru_cache(256)
def _named_mix(colour: str, other: str, share: float) -> str:
    return name_of(_mix(channels(colour), channels(other), share))
