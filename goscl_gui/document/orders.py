"""An order as the user types it, and the least lattice that contains it."""

import json
import re
from collections.abc import Callable
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np

from goscl_gui.diagram.graph import Diagram, Positions
from goscl_gui.diagram.layouts.positions import lay_out
from goscl_gui.diagram.views.registry import choose
from goscl_gui.diagram.views.view import READABLE, View
from goscl_gui.errors import InputError
from goscl_gui.model.context import Context
from goscl_gui.model.scales.own_lattice import Pairs

_TOKEN = re.compile(r'\s*(?:("(?:[^"\\]|\\.)*")|([^"<,][^<,]*))?\s*(<|,|$)')
_BARE = re.compile(r'[^"<,\s](?:[^<,]*[^<,\s])?')


def read_order(text: str) -> Pairs:
    """Read lines such as `any < red, blue < all`. A name that holds `<` or a comma stands in double quotes.

    >>> read_order('any < red, "a, b"\\nred < dark red')
    (('any', 'red'), ('any', 'a, b'), ('red', 'dark red'))
    """
    pairs: dict[tuple[str, str], None] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                groups = _groups(line.strip())
            except ValueError:
                raise InputError(
                    f"line {number} is not like “lower < upper”. Put a name that holds < or a comma in double quotes."
                ) from None
            pairs |= {(a, b): None for lowers, uppers in pairwise(groups) for a in lowers for b in uppers}
    return tuple(pairs)


def _groups(line: str) -> list[list[str]]:
    groups: list[list[str]] = [[]]
    place, sign = 0, ","
    while sign:
        match = _TOKEN.match(line, place)
        if match is None or not (match[1] or (match[2] or "").strip()):
            raise ValueError(line)
        groups[-1].append(json.loads(match[1]) if match[1] else match[2].strip())
        place, sign = match.end(), match[3]
        groups += [[]] if sign == "<" else []
    if len(groups) < 2:
        raise ValueError(line)
    return groups


def order_text(pairs: Pairs) -> str:
    """Undo `read_order`, but for the sequence of the pairs.

    >>> order_text((("o", "a"), ("o", "<5"), ("a", "i"), ("<5", "i")))
    'o < a, "<5"\\na, "<5" < i'
    """
    uppers: dict[str, list[str]] = {}
    for lower, upper in pairs:
        uppers.setdefault(_spelled(lower), []).append(_spelled(upper))
    lowers: dict[str, list[str]] = {}
    for lower, own in uppers.items():
        lowers.setdefault(", ".join(own), []).append(lower)
    return "\n".join(f"{', '.join(own)} < {above}" for above, own in lowers.items())


def _spelled(name: str) -> str:
    return (
        name if _BARE.fullmatch(name) and name.isprintable() else json.dumps(name, ensure_ascii=not name.isprintable())
    )


class Completion(NamedTuple):
    """The Dedekind–MacNeille completion of an order. A node without names is an element that the order lacks."""

    diagram: Diagram
    positions: Positions
    names: list[list[str]]
    """Of each node; several if they lie on a cycle."""

    @property
    def mends(self) -> bool:
        """Whether the order is no lattice, but becomes one with the added elements."""
        return not all(self.names) and all(len(own) <= 1 for own in self.names)

    def pairs(self) -> Pairs:
        taken = {name for own in self.names for name in own}
        fresh = (name for number in count(1) if (name := f"new {number}") not in taken)
        names = [own[0] if own else next(fresh) for own in self.names]
        return tuple((names[lower], names[upper]) for upper, lower in self.diagram.edges[::-1].tolist())


def complete(pairs: Pairs, check: Callable[[], None] = lambda: None) -> Completion | None:
    """Complete an order and place its elements, greatest on top; None if it is empty or too large to read."""
    elements = list(dict.fromkeys(name for pair in pairs for name in pair))
    if not 0 < len(elements) <= READABLE:
        return None
    place = {name: m for m, name in enumerate(elements)}
    at_most = np.eye(len(elements), dtype=np.bool_)
    for lower, upper in pairs:
        at_most[place[lower], place[upper]] = True
    for m in range(len(elements)):
        at_most |= np.outer(at_most[:, m], at_most[m])
    context = Context.from_array(at_most)
    diagram, _ = choose(context, View(), check=check)
    if not diagram.is_whole:
        return None
    names: list[list[str]] = [[] for _ in diagram.concepts]
    for m, name in enumerate(elements):
        names[diagram.node_of[context.concept_of_bits(np.array([m], np.int32))]].append(name)
    return Completion(diagram, lay_out(diagram, "layered", check), names)
