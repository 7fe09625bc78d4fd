"""From a context to what is drawn of it, and on to a sheet."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from goscl_gui.analysis.findings.question import Question
from goscl_gui.analysis.outcomes.outcome import Outcome
from goscl_gui.api.view_options import view_within
from goscl_gui.building.lattice_size import estimate
from goscl_gui.diagram.arrangement import arrange
from goscl_gui.diagram.cards.deck import CardRequest
from goscl_gui.diagram.composition import compose
from goscl_gui.diagram.contents import Contents
from goscl_gui.diagram.focus.focus import Focus
from goscl_gui.diagram.focus.folds import Folds
from goscl_gui.diagram.focus.lanes import Refinements
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.quantities import Quantity, mean, share
from goscl_gui.diagram.scene import Subject
from goscl_gui.diagram.shades import shade
from goscl_gui.diagram.style import SUPPORT, Style
from goscl_gui.diagram.views.captions import caption
from goscl_gui.diagram.views.view import FOCUS, View
from goscl_gui.document.names import concepts_named
from goscl_gui.document.open_document import open_source
from goscl_gui.document.walk import read_path
from goscl_gui.errors import InputError
from goscl_gui.kernels.search.estimate import Estimate
from goscl_gui.model.concept import Concept
from goscl_gui.model.context import Context
from goscl_gui.model.lattice import Lattice
from goscl_gui.render.export.card_sheet import sheet_of
from goscl_gui.render.export.sheet import Sheet
from goscl_gui.render.focus.picture import FocusSubject, focus_sheet
from goscl_gui.render.ink import Ink
from goscl_gui.render.qt_requirements import loading_qt
from goscl_gui.sources.read import ReadOptions

with loading_qt():
    from goscl_gui.render.fonts import fonts_at_hand, measuring


def subject_in_view(
    context: Context,
    lattice: Lattice | None,
    view: View,
    style: Style,
    colour: Quantity | str | None = None,
    size: Quantity | str | None = None,
    outcome: Outcome | None = None,
    focus: Focus | None = None,
    question: Question | None = None,
    places: dict[Concept, list[float]] | None = None,
) -> tuple[Subject | FocusSubject, View]:
    """Return what a context or its lattice is drawn from, and the view with values for all its parameters."""
    if lattice is not None:
        view = view_within(lattice, view)
    cards = CardRequest(style.lines) if style.allows_cards and size is None and not places else None
    focus = focus or Focus(read_path(context, ()))
    diagram, view, positions, deck, nesting = arrange(
        context,
        view,
        style.layout,
        lattice,
        places=places,
        focus=focus,
        outcome=outcome,
        question=question,
        cards=cards,
        empty_bottom=style.empty_bottom,
    )
    if view.kind == FOCUS:
        return FocusSubject(Refinements(focus, outcome), Folds(), style), view
    contents = Contents(diagram)
    figures = None if outcome is None else outcome.of_concepts(diagram.concepts)
    shadings = (shade(contents, colour), shade(contents, size))
    return Subject(contents, positions, style, {}, *shadings, figures, deck, nesting), view


@contextmanager
def on_sheet(
    subject: Subject | FocusSubject, view: View, lattice: Lattice | None, ink: Ink, width: float | None = None
) -> Iterator[Sheet]:
    """Make a sheet, and keep the fonts at hand while it is written."""
    if isinstance(subject, FocusSubject):
        with fonts_at_hand():
            yield focus_sheet(subject, ink, measuring(), width)
        return
    text = caption(subject.diagram, view, _lattice_size(subject.diagram, lattice), subject.style.noun)
    with fonts_at_hand():
        measure = measuring()
        yield sheet_of(compose(subject, measure), text, ink, measure, width)


def _lattice_size(diagram: Diagram, lattice: Lattice | None) -> Estimate | None:
    """Count or estimate all concepts, if the caption needs their number."""
    if lattice is not None and lattice.min_support <= diagram.context.bottom.support:
        return Estimate(len(lattice), 0, 0, exact=True)
    return None if diagram.is_whole else estimate(diagram.context)


def quantity_asked(context: Context, option: Any) -> Quantity | str | None:
    """Read `draw`'s option for colour or size."""
    if option is None:
        return None
    if isinstance(option, str):
        return SUPPORT if option == SUPPORT else share(context, context.vocabulary.parse(option))
    try:
        values = np.array(option, np.float64).reshape(len(context.objects))
    except (TypeError, ValueError):
        raise InputError(
            f"Colour and size take “support”, a condition, or a number for each of {len(context.objects):,} objects."
        ) from None
    # A pandas Series has a name, which titles the legend.
    name = str(getattr(option, "name", None) or "")
    return mean(name, np.where(np.isfinite(values), values, np.nan))


def saved_places(context: Context, source: str | os.PathLike[str]) -> dict[Concept, list[float]]:
    """Return where a .cex file or a project of the same columns has its concepts."""
    document = open_source(Path(source), ReadOptions(), with_lattice=False).document
    if document.has_cards or np.isnan(document.positions).all():
        raise InputError(f"{source}: it has no saved diagram of dots to take positions from.")
    words = context.vocabulary
    columns = document.table.by_id
    if any(id not in columns or columns[id].name != name for id, name in zip(words.ids, words.attributes, strict=True)):
        raise InputError(f"{source}: its columns are not those of the context, so its positions do not apply.")
    return dict(zip(concepts_named(context, document.visible), document.positions.tolist(), strict=True))
