"""`exploration`."""

from collections.abc import Callable, Iterable

from goscl_gui.analysis.exploration.state import Exploration
from goscl_gui.errors import expect
from goscl_gui.model.context import Context, with_rows_only
from goscl_gui.model.vocabulary import several


def exploration(
    context: Context,
    background: Iterable[object] = (),
    objects: Iterable[str] | None = None,
    progress: Callable[[float], object] | None = None,
) -> Exploration:
    """Start an attribute exploration, from all of a context's objects or from those named, which may be none.

    `background` holds implications that need no asking, as texts such as "a, b -> c" or as rules.
    `progress(fraction)` is called often while a question is sought; an exception from it cancels that.

    >>> state = exploration(Context.from_array([[0, 1, 0], [1, 1, 0], [1, 0, 1]]))
    >>> state.question
    3 → 1
    >>> state = state.refuted("d", {"1": False, "2": False}).accepted()
    >>> state.question, state.implications
    (None, [2, 3 → 1])
    """
    expect(context, Context)
    if objects is not None:
        context = with_rows_only(context, context.rows_named(several(objects)))
    state = Exploration(context) if progress is None else Exploration(context, report=progress)
    return state.given(*map(str, several(background)))
