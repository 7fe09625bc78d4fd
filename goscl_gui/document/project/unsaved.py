"""Telling work, which must not be lost unasked, from mere browsing."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from goscl_gui.diagram.views.view import CHOSEN
from goscl_gui.document.document import Document


def is_work(before: Document, after: Document) -> bool:
    """Tell whether a step changed the table, its scales, outcome, answers, style or bookmarks, or moved something."""
    dragged = (
        after.visible is before.visible
        and not np.isnan(before.positions).any()
        and not np.array_equal(before.positions, after.positions)
    )
    looks = (after.style, after.label_offsets, after.bookmarks) != (
        before.style,
        before.label_offsets,
        before.bookmarks,
    )
    answered = after.exploration is not before.exploration
    return after.table is not before.table or after.outcome != before.outcome or answered or dragged or looks


def shows_the_same(one: Document, other: Document) -> bool:
    """Tell whether two documents of one table show the same concepts."""
    if not one.has_context_of(other) or (one.view, one.question, one.walk) != (other.view, other.question, other.walk):
        return False
    return one.view.kind != CHOSEN or one.visible is other.visible or set(one.visible) == set(other.visible)


class _Revision(NamedTuple):
    """Two tokens, which documents share as long as nothing of that sort lies between them."""

    work: object
    browsing: object


class Revisions:
    """Follows a history of documents, undoing and redoing included, and knows which of them hold the same work."""

    def __init__(self, first: Document) -> None:
        self._latest = first
        self._settled = True
        self._revisions = WeakKeyDictionary({first: _Revision(object(), object())})

    def follow(self, document: Document, settled: bool) -> None:
        """Go on to a document. One that is only the last one with its nodes named and placed is no new revision."""
        if document not in self._revisions:
            work, browsing = self._revisions[self._latest]
            browsed = (self._settled or not settled) and not shows_the_same(self._latest, document)
            self._revisions[document] = _Revision(
                object() if is_work(self._latest, document) else work, object() if browsed else browsing
            )
        self._latest = document
        self._settled = settled

    def differs_from(self, kept: Document | None, in_browsing: bool) -> bool:
        """Tell whether the latest document holds other work than an earlier one, or also if it shows other concepts."""
        if kept is None:
            return True
        one = self._revisions[kept]
        other = self._revisions[self._latest]
        return one != other if in_browsing else one.work is not other.work
