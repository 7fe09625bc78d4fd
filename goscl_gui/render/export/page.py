"""The size at which a sheet is printed."""

from dataclasses import dataclass
from math import sqrt

from goscl_gui.errors import InputError, LimitError
from goscl_gui.render.export.sheet import Sheet

UNITS_PER_INCH, MM_PER_INCH = 96, 25.4
USUAL_DPI = 300
LONGEST_PAGE = 1189.0
"""In millimetres, the long side of A0. A larger sheet is scaled down to it unless a width is asked for."""
MAX_PAGE, MAX_SIDE, MAX_PIXELS = 5000.0, 30_000, 150_000_000
_USUAL_PIXELS = 30_000_000


@dataclass(frozen=True)
class Page:
    width: float | None = None
    """In millimetres. None gives text of about 10 points."""
    dpi: float | None = None

    def __post_init__(self) -> None:
        for name, value in (("width", self.width), ("resolution", self.dpi)):
            if value is not None and not 1 <= value < 1e6:
                raise InputError(f"The {name} must be a number from 1 up, not {value:g}.")

    def zoom(self, sheet: Sheet) -> float:
        """Return how many times its natural size the sheet is printed."""
        width, longest = (length * MM_PER_INCH / UNITS_PER_INCH for length in (sheet.width, max(_size(sheet))))
        if self.width is None:
            return min(1, LONGEST_PAGE / longest)
        if longest * self.width / width > MAX_PAGE:
            raise LimitError(
                f"A page can be {MAX_PAGE:,.0f} mm long. Ask for at most {MAX_PAGE * width // longest:,.0f} mm."
            )
        return self.width / width

    def pixels_per_unit(self, sheet: Sheet) -> float:
        scale, area = self.zoom(sheet) * (self.dpi or USUAL_DPI) / UNITS_PER_INCH, sheet.width * sheet.height
        most = min(MAX_SIDE / max(_size(sheet)), sqrt((MAX_PIXELS if self.dpi else _USUAL_PIXELS) / area))
        if self.dpi and scale > most:
            raise LimitError(
                f"An image can have {MAX_PIXELS // 10**6} million pixels, and {MAX_SIDE:,} on a side. "
                f"Ask for at most {int(self.dpi * most / scale):,} dpi, or export SVG or PDF."
            )
        return min(scale, most)


def _size(sheet: Sheet) -> tuple[float, float]:
    return sheet.width, sheet.height
