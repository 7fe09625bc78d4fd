"""The size at which a sheet is printed."""

from dataclasses import dataclass
from math import inf, sqrt

from goscl_gui.diagram.labels.lines import TEXT_SIZE
from goscl_gui.errors import InputError, LimitError
from goscl_gui.render.export.sheet import Sheet

UNITS_PER_INCH = 96
"""Of a sheet at its natural size."""
MM_PER_INCH = 25.4
POINTS_PER_INCH = 72
POINTS_PER_UNIT = POINTS_PER_INCH / UNITS_PER_INCH

USUAL_POINTS = TEXT_SIZE * POINTS_PER_UNIT
"""The size of the text on a sheet at its natural size."""
LEAST_POINTS = 2.0
MOST_POINTS = 200.0
USUAL_DPI = 300
LONGEST_PAGE = 1189.0
"""In millimetres, the long side of A0. A larger sheet is scaled down to it unless a width is asked for."""
MAX_PAGE = 5000.0
"""In millimetres, the longest side that a page can have."""
MAX_SIDE = 30_000
MAX_PIXELS = 150_000_000
"""The most pixels that an image can have on a side, and in all."""

_USUAL_PIXELS = 30_000_000
"""Unless a resolution is asked for, it is lowered to keep within these."""
_ABSURD = 1e6
"""A bound for widths and resolutions, which also keeps out infinity."""


@dataclass(frozen=True)
class Page:
    """The width, the resolution and the size of text that the user has asked for, if any."""

    width: float | None = None
    """In millimetres."""
    dpi: float | None = None
    text_size: float | None = None
    """In points. Without it, text is scaled with the width, or has USUAL_POINTS."""

    def __post_init__(self) -> None:
        for name, value in (("width", self.width), ("resolution", self.dpi)):
            if value is not None and not 1 <= value < _ABSURD:
                raise InputError(f"The {name} must be a number from 1 up, not {value:g}.")
        if self.text_size is not None and not LEAST_POINTS <= self.text_size <= MOST_POINTS:
            raise InputError(f"Text can have from {LEAST_POINTS:g} to {MOST_POINTS:g} points, not {self.text_size:g}.")

    @property
    def sheet_width(self) -> float | None:
        """The width that a sheet must be laid out to, if the page has both a width and a size of text."""
        if self.width is None or self.text_size is None:
            return None
        return self.width / millimetres(self.text_size / USUAL_POINTS)

    def zoom(self, sheet: Sheet) -> float:
        """Return how many times its natural size the sheet is printed."""
        natural_width = millimetres(sheet.width)
        longer_side = millimetres(max(sheet.width, sheet.height))
        if self.text_size is not None:
            # A sheet that could not be made narrow enough keeps to the width, with smaller text.
            zoom = min(self.text_size / USUAL_POINTS, (self.width or inf) / natural_width)
            if longer_side * zoom > MAX_PAGE:
                raise LimitError(f"A page can be {MAX_PAGE:,.0f} mm long. Ask for smaller text.")
            return zoom
        if self.width is None:
            return min(1, LONGEST_PAGE / longer_side)
        if longer_side * self.width / natural_width > MAX_PAGE:
            widest = MAX_PAGE * natural_width // longer_side
            raise LimitError(f"A page can be {MAX_PAGE:,.0f} mm long. Ask for at most {widest:,.0f} mm.")
        return self.width / natural_width

    def pixels_per_unit(self, sheet: Sheet) -> float:
        """Return the scale of the sheet's image."""
        wanted = self.zoom(sheet) * (self.dpi or USUAL_DPI) / UNITS_PER_INCH
        most_pixels = MAX_PIXELS if self.dpi else _USUAL_PIXELS
        allowed = min(MAX_SIDE / max(sheet.width, sheet.height), sqrt(most_pixels / (sheet.width * sheet.height)))
        if self.dpi and wanted > allowed:
            raise LimitError(
                f"An image can have {MAX_PIXELS // 10**6} million pixels, and {MAX_SIDE:,} on a side. "
                f"Ask for at most {int(self.dpi * allowed / wanted):,} dpi, or export SVG or PDF."
            )
        return min(wanted, allowed)


def millimetres(units: float) -> float:
    """Convert a length on a sheet at its natural size."""
    return units * MM_PER_INCH / UNITS_PER_INCH
