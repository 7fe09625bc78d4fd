"""`rules`, `check`, `stability` and `similar`."""

from dataclasses import replace
from typing import overload

from goscl_gui.analysis.feedback import Feedback
from goscl_gui.analysis.implications.bases import ShareReport, read_confidence, rule_bases
from goscl_gui.analysis.implications.derivation import Verdict, verdict_on
from goscl_gui.analysis.implications.premises import rules_for
from goscl_gui.analysis.implications.proper_premises import proper_premises
from goscl_gui.analysis.implications.rules import Rules
from goscl_gui.analysis.implications.typed import read_implication
from goscl_gui.analysis.stability import Stabilities, Stability, measure_all, stability_of
from goscl_gui.building.options import read_support
from goscl_gui.cancellation import reporting_to
from goscl_gui.errors import InputError, expect
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context
from goscl_gui.model.lattice import Lattice
from goscl_gui.model.vocabulary import Conditions


def _bits(context: Context, conditions: Conditions) -> Indices:
    return context.vocabulary.bits(context.vocabulary.read(conditions))


def rules(
    context: Context,
    min_support: int | str | None = None,
    min_confidence: float | str = 1,
    conclusion: Conditions | None = None,
    progress: ShareReport | None = None,
    premises: str = "short",
) -> Rules:
    """Return the basis of implications and, with `min_confidence` below 1, that of association rules.

    Given a `conclusion`, such as "class=poisonous", return instead the short premises that lead to it.
    With no `min_support` (objects, or "5%"), one is chosen that keeps the job small; the result's `remark` says so.
    `progress(fraction)` is called often, with None while that is unknown; an exception from it cancels the search.
    High lift comes first. `premises` are worded "short", or in "full" as pseudo-intents; "proper" gives the basis of
    proper premises instead.

    >>> from goscl_gui import load
    >>> print(rules(load("sample:panels"))[0])
    wide, medium ⇒ tree
    """
    expect(context, Context)
    if premises not in ("short", "full", "proper"):
        raise InputError(f"Premises cannot be “{premises}”. Choose short, full or proper.")
    support = None if min_support is None else read_support(min_support, len(context.objects))
    confidence = read_confidence(min_confidence)
    with reporting_to(progress, first=None) as report:
        if conclusion is not None:
            return rules_for(context, _bits(context, conclusion), support, confidence).with_lifts()
        if premises != "proper":
            return replace(rule_bases(context, support, confidence, report), shortens=premises == "short").best_first()
        if confidence < 1:
            raise InputError(
                "Proper premises have no exceptions. Set the confidence to 100%, or choose other premises."
            )
        return proper_premises(context, support, report).best_first()


def check(context: Context, implication: str) -> Verdict:
    """Tell whether an implication such as "a, b -> c" `holds`, with its `counterexamples` or its `steps`.

    >>> import goscl_gui as goscl
    >>> panels = goscl.load("sample:panels")
    >>> check(panels, "high -> balloon").holds, len(check(panels, "balloon -> high").counterexamples)
    (True, 2)
    """
    return verdict_on(context, read_implication(expect(context, Context).vocabulary, expect(implication, str)))


@overload
def stability(subject: Concept) -> Stability: ...
@overload
def stability(subject: Lattice) -> Stabilities: ...
def stability(subject: Concept | Lattice) -> Stability | Stabilities:
    """Bound the stability index −log2(1 − σ), by `low` and `high`: numbers for a concept, arrays for a lattice.

    For a lattice, `best(k)` gives the places of the k most stable concepts.

    >>> from goscl_gui import load
    >>> round(stability(load("sample:panels").concept(having=["wide"])).low, 2)
    0.42
    """
    return stability_of(subject) if isinstance(subject, Concept) else measure_all(expect(subject, Concept, Lattice))


def similar(context: Context, like: str | None = None, having: Conditions | None = None) -> Feedback:
    """Start a search by relevance feedback, from the object named `like` or from the conditions `having`.

    >>> from goscl_gui import load
    >>> [result.name for result in similar(load("sample:panels"), like="1").results(1)]
    ['4']
    """
    expect(context, Context)
    if like is not None and having is None:
        return Feedback.like(context, int(context.rows_named([like])[0]))
    if having is not None and like is None:
        return Feedback(context, _bits(context, having))
    raise InputError("Give either `like`, the name of an object, or `having`, some conditions.")
