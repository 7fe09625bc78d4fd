"""`findings`."""

from typing import Any

from goscl_gui.analysis.findings.answer import find
from goscl_gui.analysis.findings.question import Question
from goscl_gui.analysis.findings.results import Findings
from goscl_gui.analysis.outcomes.typed import set_aside
from goscl_gui.cancellation import Report, reporting_to
from goscl_gui.document.edits.question import changed_question
from goscl_gui.errors import expect
from goscl_gui.model.context import Context
from goscl_gui.model.vocabulary import Conditions
from goscl_gui.wording import OBJECTS


def findings(
    context: Context,
    outcome: Any = None,
    *,
    depth: int = Question.depth,
    count: int = Question.count,
    min_support: int | str | None = None,
    raw: bool = False,
    having: Conditions = (),
    objects: str = OBJECTS,
    progress: Report | None = None,
) -> Findings:
    """List the few groups whose outcome stands out, high or low; with no outcome, the table's main groups.

    `outcome` is a column, a condition such as "class=p", or a number for each object. A group has up to `depth`
    conditions and at least `min_support` objects (or "5%"). `raw` lists the `count` greatest scores, untested.
    `having` limits the search to the objects that meet some conditions, and `objects` is what sentences call them.
    `progress(fraction)` is called often; an exception from it cancels the search.

    >>> import goscl_gui as goscl, pandas as pd
    >>> guests = pd.DataFrame({"room": ["front", "back"] * 20, "slept": [False, True] * 18 + [True] * 4})
    >>> goscl.findings(goscl.Context.from_frame(guests), "slept", objects="guests")[0].sentence
    'slept is true for 100% of the 20 guests with room = back, against 55% overall.'
    """
    expect(context, Context)
    if outcome is not None:
        context, outcome = set_aside(context, outcome)
    question = changed_question(Question(raw=raw), context, depth, count, min_support, having)
    with reporting_to(progress, first=0.0) as report:
        return find(context, outcome, question, objects, report)
