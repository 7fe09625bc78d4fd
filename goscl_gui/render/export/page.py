"""The size at which a sheet is printed."""

from dataclasses import dataclass
from math import sqrt

from goscl_gui.errors import InputError, LimitError
from goscl_gui.render.export.sheet import Sheet

UNITS_PER_INCH = 96
"""Of a sheet at its natural size."""
MM_PER_INCH = 25.4
POINTS_PER_INCH = 72
POINTS_PER_UNIT = POINTS_PER_INCH / UNITS_PER_INCH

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
    """The width and the resolution that the user has asked for, if any."""

    width: float | None = None
    """In millimetres. None gives text of about 10 points."""
    dpi: float | None = None

    def __post_init__(self) -> None:
        for name, value in (("width", self.width), ("resolution", self.dpi)):
            if value is not None and not 1 <= value < _ABSURD:
                raise InputError(f"The {name} must be a number from 1 up, not {value:g}.")

    def zoom(self, sheet: Sheet) -> float:
        """Return how many times its natural size the sheet is printed."""
        natural_width = millimetres(sheet.width)
        longer_side = millimetres(max(sheet.width, sheet.height))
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
