"""Sets of conditions in little memory, for diagrams whose thousands of concepts each have thousands of them.

Names that are made together share one list of conditions, their lexicon, and each holds only places in it.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from goscl_gui.cancellation import checkpoint
from goscl_gui.model.vocabulary import Condition

Places = NDArray[np.integer]


def key_of(condition: Condition) -> bytes:
    """Hash a condition to 128 bits. Equal conditions, such as ≥ 2 and ≥ 2.0, get equal keys."""
    relation, operand = condition.on_cell
    if not isinstance(operand, str):
        operand = int(operand) if operand % 1 == 0 else float(operand)
    return blake2b(f"{condition.column} {relation} {operand!a}".encode(), digest_size=16).digest()


class Lexicon:
    """A list of conditions, from which names are made."""

    def __init__(self, conditions: Iterable[Condition], keys: Iterable[bytes], place_of_listed: Places) -> None:
        self.conditions = tuple(conditions)
        """Each of them once."""
        self._keys = np.frombuffer(b"".join(keys), np.uint64).reshape(-1, 2)
        self._place_of_listed = place_of_listed

    @staticmethod
    def of(listed: Iterable[Condition]) -> "Lexicon":
        """Make the lexicon of a list, which may have a condition twice."""
        place_of: dict[Condition, int] = {}
        places = []
        keys = []
        for condition in listed:
            if condition not in place_of:
                checkpoint()
                place_of[condition] = len(place_of)
                keys.append(key_of(condition))
            places.append(place_of[condition])
        return Lexicon(place_of, keys, np.array(places, np.int32))

    def name(self, listed: Places) -> "Name":
        """Return the set of the conditions at these places of the list."""
        places = np.sort(self._place_of_listed[listed])
        places = places[np.diff(places, prepend=-1) > 0]
        # Sums wrap around, and do not depend on the order of the conditions.
        return Name(self, places, self._keys.take(places, axis=0).sum(axis=0).tobytes())


class Name:
    """An immutable set of conditions. Two are equal if their sums of keys are, whatever their lexicons."""

    __slots__ = ("_digest", "lexicon", "places")

    def __init__(self, lexicon: Lexicon, places: Places, digest: bytes) -> None:
        self.lexicon = lexicon
        self.places = places
        self._digest = digest

    @staticmethod
    def of(conditions: Sequence[Condition]) -> "Name":
        """Make a name with a lexicon of its own."""
        return Lexicon.of(conditions).name(np.arange(len(conditions)))

    def __iter__(self) -> Iterator[Condition]:
        return map(self.lexicon.conditions.__getitem__, self.places.tolist())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Name) and self._digest == other._digest

    def __hash__(self) -> int:
        return hash(self._digest)

    def __repr__(self) -> str:
        return f"Name.of({list(self)})"


class Pool:
    """The conditions that some names use, each once, so that work on a condition is not repeated for every name."""

    def __init__(self, names: Iterable[Name]) -> None:
        is_used: dict[Lexicon, NDArray[np.bool_]] = {}
        for name in names:
            checkpoint()
            if name.lexicon not in is_used:
                is_used[name.lexicon] = np.zeros(len(name.lexicon.conditions), np.bool_)
            is_used[name.lexicon][name.places] = True
        used = {lexicon: np.flatnonzero(flags).tolist() for lexicon, flags in is_used.items()}
        found = {lexicon.conditions[place] for lexicon, places in used.items() for place in places}
        self.conditions = sorted(found, key=lambda c: (c.column, c.on_cell.relation, str(c.on_cell.operand)))
        place_of = {condition: place for place, condition in enumerate(self.conditions)}
        self._places = {lexicon: np.zeros(len(lexicon.conditions), np.int32) for lexicon in used}
        for lexicon, places in used.items():
            self._places[lexicon][places] = [place_of[lexicon.conditions[place]] for place in places]

    def places(self, name: Name) -> Places:
        """Return the places in `conditions` of those of one of the names."""
        checkpoint()
        return self._places[name.lexicon][name.places]


def reworded(names: Sequence[Name], change: Callable[[Condition], Condition | None]) -> list[Name]:
    """Put in place of each condition of the names what `change` makes of it. None leaves it out."""
    pool = Pool(names)
    changed = [change(condition) for condition in pool.conditions]
    is_kept = np.array([condition is not None for condition in changed], np.bool_)
    new_places = np.cumsum(is_kept) - 1
    lexicon = Lexicon.of(condition for condition in changed if condition is not None)
    return [lexicon.name(new_places[places[is_kept[places]]]) for places in map(pool.places, names)]
