"""Scales whose values are stretches of a row of levels."""

from abc import abstractmethod
from bisect import bisect_left
from collections.abc import Iterable, Iterator

from goscl_gui.model.scales.common.value_lattice import Bits, Law
from goscl_gui.model.scales.scale import Scale


class TwoSided(Scale):
    """A scale on which a cell lies above or below each border between two levels.

    With n borders, bit i says "above border i" and bit n + i "below border i". More than n bits are a contradiction.
    """

    @property
    @abstractmethod
    def borders(self) -> int:
        """One less than the number of levels."""

    @property
    def bits_per_cell(self) -> int:
        return self.borders

    def bits_of_level(self, level: int) -> Bits:
        """Encode a cell that lies above so many borders."""
        return [*range(level), *range(self.borders + level, self.size)]

    def implied(self, bit: int) -> Bits:
        return range(bit + 1) if bit < self.borders else range(bit, self.size)

    def join(self, bits: Iterable[int]) -> Bits:
        union = super().join(self.strongest(sorted(set(bits))))
        return union if len(union) <= self.borders else range(self.size)

    def strongest(self, bits: Bits) -> Bits:
        """Return the last lower bound and the first upper bound, which stand side by side."""
        first_upper = bisect_left(bits, self.borders)
        return bits[max(first_upper - 1, 0) : first_upper + 1]

    def next_weaker(self, bit: int) -> Bits:
        implied = self.implied(bit)
        return self.strongest(implied[:-1] if bit < self.borders else implied[1:])

    def _laws_of_join(self) -> Iterator[Law]:
        """Nothing lies on both sides of a border."""
        for border in range(self.borders):
            yield Law((border, self.borders + border), ())
