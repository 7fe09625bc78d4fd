"""The courses of curved edges. A course is a start, and then two control points and an end for each cubic piece."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist
from typing import TypeVar

Point = tuple[float, float]
Course = tuple[Point, ...]
Place = TypeVar("Place")

_STEPS_IN_A_PIECE = 8


def flowing(points: Sequence[Point]) -> Course:
    """Return a course through some points that runs straight down, or up, at each of them.

    >>> flowing([(0, 0), (4, 10)])
    ((0, 0), (0, 5.0), (4, 5.0), (4, 10))
    """
    course = [points[0]]
    for (x1, y1), (x2, y2) in pairwise(points):
        middle = (y1 + y2) / 2
        course += [(x1, middle), (x2, middle), (x2, y2)]
    return tuple(course)


def bent(points: Sequence[Point], radius: float = 0) -> Course:
    """Return a course of straight lines through some points, with its corners rounded."""
    course = [points[0]]
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        entry = _towards(corner, before, radius)
        course += [course[-1], entry, entry]
        course += [corner, corner, _towards(corner, after, radius)]
    course += [course[-1], points[-1], points[-1]]
    return tuple(course)


def pieces(course: Sequence[Place]) -> Iterator[Sequence[Place]]:
    """Yield the four points of each piece."""
    for start in range(0, len(course) - 1, 3):
        yield course[start : start + 4]


def flattened(course: Course) -> list[Point]:
    """Return points along a course, so close that straight lines between them follow it."""
    points = [course[0]]
    for start, first, second, end in pieces(course):
        is_straight = (first, second) == (start, end) or start[0] == first[0] == second[0] == end[0]
        if not is_straight:
            parts = (step / _STEPS_IN_A_PIECE for step in range(1, _STEPS_IN_A_PIECE))
            points += [_along((start, first, second, end), part) for part in parts]
        points.append(end)
    return points


def _along(piece: Course, part: float) -> Point:
    """Return the point so far along a piece, by De Casteljau's algorithm."""
    while len(piece) > 1:
        piece = tuple(_between(one, other, part) for one, other in pairwise(piece))
    return piece[0]


def _between(one: Point, other: Point, part: float) -> Point:
    (x1, y1), (x2, y2) = one, other
    return x1 + part * (x2 - x1), y1 + part * (y2 - y1)


def _towards(corner: Point, other: Point, length: float) -> Point:
    """Go a length from a corner towards another point, but at most half of the way."""
    distance = dist(corner, other)
    return _between(corner, other, min(length / distance, 0.5)) if distance else corner
