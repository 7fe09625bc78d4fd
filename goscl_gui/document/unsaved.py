"""Telling work, which must not be lost unasked, from mere browsing."""

from weakref import WeakKeyDictionary

import numpy as np

from goscl_gui.diagram.views import CHOSEN
from goscl_gui.document.document import Document


def is_work(before: Document, after: Document) -> bool:
    """Tell whether a step changed the table, its scales, the style or the bookmarks, or moved something by hand."""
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
    return after.table is not before.table or dragged or looks


def shows_the_same(one: Document, other: Document) -> bool:
    """Tell whether two documents of one table show the same concepts."""
    if not one.has_context_of(other) or one.view != other.view:
        return False
    return one.view.kind != CHOSEN or one.visible is other.visible or set(one.visible) == set(other.visible)


class Revisions:
    """Follows a history of documents, undoing and redoing included, and knows which of them hold the same work."""

    def __init__(self, first: Document) -> None:
        self._latest = first
        self._revisions: WeakKeyDictionary[Document, object] = WeakKeyDictionary({first: object()})

    def follow(self, document: Document) -> None:
        if document not in self._revisions:
            self._revisions[document] = object() if is_work(self._latest, document) else self._revisions[self._latest]
        self._latest = document

    def differs_from(self, kept: Document | None, in_browsing: bool) -> bool:
        """Tell whether the latest document holds other work than an earlier one, or also if it shows other concepts."""
        if kept is None or self._revisions.get(kept) is not self._revisions[self._latest]:
            return True
        return in_browsing and not shows_the_same(kept, self._latest)
