"""From the options of `draw` to the view that they ask for."""

from typing import Any

import numpy as np

from goscl_gui.building.options import read_support
from goscl_gui.diagram.graph import MAX_NODES
from goscl_gui.diagram.views.nested import nested_view
from goscl_gui.diagram.views.registry import view_named, views_taking
from goscl_gui.diagram.views.view import COUNT, FOCUS, ICEBERG, MIN_SUPPORT, NESTED, OVERVIEW, READABLE, WHOLE, View
from goscl_gui.document.document import Document
from goscl_gui.document.shown import rows_in_play
from goscl_gui.errors import InputError
from goscl_gui.model.context import Context
from goscl_gui.model.lattice import Lattice
from goscl_gui.model.vocabulary import Conditions, several
from goscl_gui.wording import alternatives


def kind_asked(view: Any, having: Conditions | None) -> Any:
    """Return the kind of view that is asked for. A path asks for the Focus view."""
    if not having:
        return view
    if view not in (None, OVERVIEW, FOCUS):
        raise InputError(f"The view “{view}” has no path. Leave the conditions out, or choose “{FOCUS}”.")
    return FOCUS


def nested_asked(context: Context, wanted: View, outer: Any, inner: Any) -> View:
    """Return the nested view that has the columns of these names, in place of one that leaves room for that."""
    if wanted.kind not in (OVERVIEW, NESTED):
        raise InputError(f"The view “{wanted.kind}” cannot be nested. Leave out either the columns or its options.")
    return nested_view(context, None if outer is None else several(outer), None if inner is None else several(inner))


def shaded_instead(wanted: View) -> View:
    """Return the view that takes the place of the Focus view, which has no nodes to colour or size."""
    if wanted.kind == FOCUS:
        raise InputError(
            f"The view “{FOCUS}” has no colour or size, and no numbers. Give an outcome, or choose another view."
        )
    return View(ICEBERG)


def view_asked(kind: str, min_support: int | str | None, count: int, objects: int) -> View:
    """Check the options that make up a view, for a table of so many objects."""
    if count < COUNT.least:
        raise InputError(f"The count of concepts must be {COUNT.least} or more, not {count}.")
    if min_support is not None and kind in (OVERVIEW, WHOLE):
        kind = ICEBERG
    parameters = view_named(kind).parameters
    if min_support is None:
        return View(kind, count=count)
    if MIN_SUPPORT not in parameters:
        others = alternatives([f"“{name}”" for name in views_taking(MIN_SUPPORT)])
        raise InputError(f"The view “{kind}” has no minimum support. Leave that out, or choose {others}.")
    return View(kind, read_support(min_support, objects), count)


def changed_view(document: Document, kind: str | None, min_support: str | None, count: int | None) -> View:
    """Return a document's view, or the one that the options ask for if any is given."""
    own = document.view
    given = [parameter for parameter, value in ((MIN_SUPPORT, min_support), (COUNT, count)) if value is not None]
    if kind is None and not given:
        return own
    if kind is None:
        # Parameters alone are for the document's own view if it takes them, and else for the first view that does.
        takers = views_taking(*given)
        kind = own.kind if own.kind in takers else takers[0]
    return view_asked(kind, min_support, own.count if count is None else count, rows_in_play(document).height)


def view_within(lattice: Lattice, view: View) -> View:
    """Adapt a view to a built lattice, which may be an iceberg: "all" then means all of that iceberg."""
    built_from = lattice.min_support
    all_built = View(ICEBERG, built_from) if built_from else View(WHOLE)
    if view.kind == WHOLE or (view.kind == OVERVIEW and len(lattice) <= READABLE):
        return all_built
    if built_from and view.kind == ICEBERG and view.min_support is None and len(lattice) <= MAX_NODES:
        return all_built
    if built_from and view.kind == OVERVIEW:
        first_left_out = -READABLE - 1
        return View(ICEBERG, int(np.partition(lattice.supports, first_left_out)[first_left_out]) + 1)
    return view
