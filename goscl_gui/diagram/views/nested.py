"""The nested view: which columns give the boxes, and which the diagram inside each."""

from collections.abc import Iterable, Sequence

from goscl_gui.diagram.nested.nesting import Advice, Nesting, column_names
from goscl_gui.diagram.nested.parts import fitting_part, part_of
from goscl_gui.diagram.views.request import Choice, Request
from goscl_gui.diagram.views.too_many import TooManyNodesError
from goscl_gui.diagram.views.view import NESTED, READABLE, View
from goscl_gui.errors import InputError
from goscl_gui.model.context import Context

MOST_PAIRS = 4000
"""The most nodes that a nested diagram can have, faint ones included."""
_READABLE_PART = 24
_READABLE_PAIRS = 250
_USUAL_OUTER = 6
_USUAL_INNER = 13
"""The most concepts in each part, if the columns are left to choose."""
_MOST_NAMED = 12


def choose(request: Request) -> Choice:
    """Nest the columns that are asked for, or else the first few. Those that the context lacks are passed over."""
    context = request.context
    view = request.view
    if view.outer is None:
        view = _first_split(context, view.inner)
    known = context.vocabulary.place_of_id
    outer_columns = [id for id in view.outer or () if id in known]
    wanted = context.vocabulary.ids if view.inner is None else view.inner
    inner_columns = [id for id in _without(wanted, outer_columns) if id in known]

    outer = part_of(context, outer_columns, READABLE)
    inner = None if outer is None else part_of(context, inner_columns, min(READABLE, MOST_PAIRS // len(outer)))
    if outer is None or inner is None:
        advice = _advice(context, outer_columns, inner_columns)
        raise TooManyNodesError(
            f"A nested diagram can have {READABLE} concepts in each part and {MOST_PAIRS:,} nodes in all, "
            f"and these columns give more. {advice.text}",
            advice.view,
        )
    is_readable = max(len(outer), len(inner)) <= _READABLE_PART and len(outer) * len(inner) <= _READABLE_PAIRS
    nesting = Nesting(context, outer, inner, None if is_readable else _advice(context, outer_columns, inner_columns))
    return Choice(nesting.diagram, view, nesting)


def nested_view(context: Context, outer: Iterable[str] | None, inner: Iterable[str] | None) -> View:
    """Return the view that has the columns with these names."""
    words = context.vocabulary

    def ids(names: Iterable[str] | None) -> tuple[int, ...] | None:
        return None if names is None else tuple(dict.fromkeys(words.ids[words.place_of(str(name))] for name in names))

    view = View(NESTED, outer=ids(outer), inner=ids(inner))
    if twice := tuple(id for id in view.outer or () if id in (view.inner or ())):
        raise InputError(f"A column is either outer or inner, but both have {column_names(context, twice)}.")
    return view


def _first_split(context: Context, inner: tuple[int, ...] | None) -> View:
    free = _without(context.vocabulary.ids, inner or ())
    if inner is not None:
        return View(NESTED, outer=tuple(free), inner=inner)
    first_half = free[: (len(free) + 1) // 2]
    outer = fitting_part(context, first_half, _USUAL_OUTER).columns
    rest = _without(free, outer)
    if part_of(context, rest, _READABLE_PART) is not None:
        return View(NESTED, outer=outer)
    return View(NESTED, outer=outer, inner=fitting_part(context, rest, _USUAL_INNER).columns)


def _advice(context: Context, outer_columns: Sequence[int], inner_columns: Sequence[int]) -> Advice:
    """Keep the earlier columns of each part, as far as the diagram stays readable."""
    outer = fitting_part(context, outer_columns, _READABLE_PART)
    inner = fitting_part(context, inner_columns, min(_READABLE_PART, _READABLE_PAIRS // len(outer)))
    dropped = tuple(_without([*outer_columns, *inner_columns], [*outer.columns, *inner.columns]))
    if len(dropped) > _MOST_NAMED and (outer.columns or inner.columns):
        names = f"all columns but {column_names(context, outer.columns + inner.columns, _MOST_NAMED)}"
    else:
        names = column_names(context, dropped, _MOST_NAMED)
    return Advice(f"To make it readable, leave out {names}.", View(NESTED, outer=outer.columns, inner=inner.columns))


def _without(columns: Iterable[int], others: Iterable[int]) -> list[int]:
    taken = set(others)
    return [id for id in columns if id not in taken]
