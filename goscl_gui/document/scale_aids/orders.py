"""An order as the user types it, and the least lattice that contains it."""

import json
import re
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np

from goscl_gui.diagram.geometry import Positions
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.layouts.positions import lay_out
from goscl_gui.diagram.views.request import Request, choose
from goscl_gui.diagram.views.view import READABLE, View
from goscl_gui.errors import InputError
from goscl_gui.model.context import Context
from goscl_gui.model.scales.own_lattice import Pairs

_NAME_AND_SIGN = re.compile(r'\s*(?:(?P<quoted>"(?:[^"\\]|\\.)*")|(?P<bare>[^"<,][^<,]*))?\s*(?P<sign><|,|$)')
_NEEDS_NO_QUOTES = re.compile(r'[^"<,\s](?:[^<,]*[^<,\s])?')


def read_order(text: str) -> Pairs:
    """Read lines such as `any < red, blue < all`. A name that holds `<` or a comma stands in double quotes.

    >>> read_order('any < red, "a, b"\\nred < dark red')
    (('any', 'red'), ('any', 'a, b'), ('red', 'dark red'))
    """
    pairs = []
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            groups = _groups(line.strip())
        except ValueError:
            raise InputError(
                f"line {number} is not like “lower < upper”. Put a name that holds < or a comma in double quotes."
            ) from None
        pairs += [(lower, upper) for lowers, uppers in pairwise(groups) for lower in lowers for upper in uppers]
    return tuple(dict.fromkeys(pairs))


def _groups(line: str) -> list[list[str]]:
    """Split a line at each `<` into groups of names, or raise ValueError."""
    groups: list[list[str]] = [[]]
    place = 0
    while True:
        match = _NAME_AND_SIGN.match(line, place)
        if match is None:
            raise ValueError(line)
        if match["quoted"]:
            groups[-1].append(json.loads(match["quoted"]))
        elif bare := (match["bare"] or "").strip():
            groups[-1].append(bare)
        else:
            raise ValueError(line)
        if not match["sign"]:
            break
        if match["sign"] == "<":
            groups.append([])
        place = match.end()
    if len(groups) < 2:
        raise ValueError(line)
    return groups


def order_text(pairs: Pairs) -> str:
    """Undo `read_order`, but for the sequence of the pairs.

    >>> order_text((("o", "a"), ("o", "<5"), ("a", "i"), ("<5", "i")))
    'o < a, "<5"\\na, "<5" < i'
    """
    uppers_of: dict[str, list[str]] = {}
    for lower, upper in pairs:
        uppers_of.setdefault(_spelled(lower), []).append(_spelled(upper))
    # Elements with the same uppers share a line.
    lowers_of: dict[str, list[str]] = {}
    for lower, uppers in uppers_of.items():
        lowers_of.setdefault(", ".join(uppers), []).append(lower)
    return "\n".join(f"{', '.join(lowers)} < {right_side}" for right_side, lowers in lowers_of.items())


def _spelled(name: str) -> str:
    if name.isprintable() and _NEEDS_NO_QUOTES.fullmatch(name):
        return name
    return json.dumps(name, ensure_ascii=not name.isprintable())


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
        """Return the covers of the completion, with a name for each added element."""
        taken = {name for own in self.names for name in own}
        fresh = (name for number in count(1) if (name := f"new {number}") not in taken)
        names = [own[0] if own else next(fresh) for own in self.names]
        return tuple((names[lower], names[upper]) for upper, lower in self.diagram.edges[::-1].tolist())


def complete(pairs: Pairs) -> Completion | None:
    """Complete an order and place its elements, greatest on top; None if it is empty or too large to read."""
    elements = list(dict.fromkeys(name for pair in pairs for name in pair))
    if not 0 < len(elements) <= READABLE:
        return None
    place = {name: m for m, name in enumerate(elements)}
    at_most = np.eye(len(elements), dtype=np.bool_)
    for lower, upper in pairs:
        at_most[place[lower], place[upper]] = True
    for m in range(len(elements)):  # Warshall's transitive closure.
        at_most |= np.outer(at_most[:, m], at_most[m])
    context = Context.from_array(at_most)
    diagram = choose(Request(context, View())).diagram
    if not diagram.is_whole:
        return None
    names: list[list[str]] = [[] for _ in diagram.concepts]
    for m, name in enumerate(elements):
        names[diagram.node_of[context.concept_of_bits(np.array([m], np.int32))]].append(name)
    return Completion(diagram, lay_out(diagram, "layered"), names)
