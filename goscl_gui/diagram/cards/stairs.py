"""A long path as a flight of stairs, which takes half the height on paper."""

from itertools import pairwise

import numpy as np

from goscl_gui.diagram.cards.deck import GAP, Deck
from goscl_gui.diagram.geometry import Positions, X, Y

_DROP = 14.0
"""From where an edge leaves the side of a card to the top of the next."""
_LEAST_CARDS = 3
_LEAST_COLUMNS = 3


def as_stairs(deck: Deck, positions: Positions) -> Positions:
    """Set each card of the longest plain chain beside the one before it, and half a card lower.

    The stairs turn at the sides of the drawing. Their last card keeps its height, and all above them comes down.
    """
    chain = _longest_chain(deck, positions)
    if len(chain) < _LEAST_CARDS:
        return positions
    pitch = deck.width + GAP
    left = positions[:, X].min()
    columns = max(_LEAST_COLUMNS, int((positions[:, X].max() - left + 1) // pitch) + 1)
    there_and_back = [*range(columns - 1), *range(columns - 1, 0, -1)]

    stepped = positions.copy()
    stepped[chain, X] = left + pitch * np.resize(there_and_back, len(chain))
    for lower, upper in pairwise(reversed(chain)):
        # The edge into a card passes above it, and the edge out of it passes below the card before.
        stepped[upper, Y] = stepped[lower, Y] - deck.heights[[upper, lower]].max() / 2 - _DROP
    first = chain[0]
    stepped[positions[:, Y] < positions[first, Y], Y] += stepped[first, Y] - positions[first, Y]
    return stepped


def _longest_chain(deck: Deck, positions: Positions) -> list[int]:
    """Return the most cards that follow each other from the top down, with none beside them and no edge forking off."""
    diagram = deck.diagram
    ys = positions[:, Y]
    is_level = abs(ys[:, None] - ys) < (deck.heights[:, None] + deck.heights) / 2
    is_alone = is_level.sum(axis=1) == 1
    chains: list[list[int]] = []
    for upper, lower in pairwise(np.argsort(ys).tolist()):
        is_only_way = diagram.lowers(upper).tolist() == [lower] and diagram.uppers(lower).tolist() == [upper]
        if not (is_only_way and is_alone[upper] and is_alone[lower]):
            continue
        if not chains or chains[-1][-1] != upper:
            chains.append([upper])
        chains[-1].append(lower)
    return max(chains, key=len, default=[])
