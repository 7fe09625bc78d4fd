"""`draw`, its twin for the command, and the picture that a notebook shows."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from goscl_gui.analysis.findings.answer import find
from goscl_gui.analysis.findings.question import Question
from goscl_gui.analysis.listings.paper import numbered_concepts
from goscl_gui.analysis.outcomes.typed import set_aside
from goscl_gui.api.subjects import on_sheet, quantity_asked, saved_places, subject_in_view
from goscl_gui.api.view_options import changed_view, kind_asked, nested_asked, shaded_instead, view_asked, view_within
from goscl_gui.diagram.focus.focus import Focus
from goscl_gui.diagram.focus.folds import Folds
from goscl_gui.diagram.focus.lanes import Refinements
from goscl_gui.diagram.quantities import read_key
from goscl_gui.diagram.scene import Subject
from goscl_gui.diagram.style import Style
from goscl_gui.diagram.views.view import FINDINGS, FOCUS, View
from goscl_gui.document.edits.appearance import restyle, subject_of, with_words
from goscl_gui.document.edits.focus import focus_on
from goscl_gui.document.edits.outcome import with_typed_outcome
from goscl_gui.document.edits.question import ask, changed_question
from goscl_gui.document.open_document import Opened
from goscl_gui.document.report import report_on_context, report_on_document
from goscl_gui.document.shown import Shown, context_of, settle
from goscl_gui.document.walk import read_path
from goscl_gui.errors import InputError
from goscl_gui.model.context import Context
from goscl_gui.model.lattice import Lattice
from goscl_gui.model.vocabulary import Conditions
from goscl_gui.render.export.page import Page
from goscl_gui.render.export.registry import export, format_of
from goscl_gui.render.export.sheet import Sheet
from goscl_gui.render.export.svg import svg_lines
from goscl_gui.render.focus.picture import FocusSubject
from goscl_gui.render.ink import ink_named
from goscl_gui.sources.list_files import check_suffix, write_list
from goscl_gui.wording import OBJECTS

_NOTEBOOK_WIDTH = 960
_LEAST_NOTEBOOK_ZOOM = 0.7
"""A wider diagram scrolls, since its text would become too small."""


def draw(
    source: Lattice | Context,
    path: str | os.PathLike[str],
    view: str = "auto",
    layout: str = "auto",
    labels: str = Style.labels,
    *,
    having: Conditions | None = None,
    outer: Iterable[str] | None = None,
    inner: Iterable[str] | None = None,
    min_support: int | str | None = None,
    count: int | None = None,
    depth: int | None = None,
    lines: int = Style.lines,
    empty_bottom: bool = True,
    outcome: Any = None,
    colour: Any = None,
    size: Any = None,
    theme: str = "light",
    width: float | None = None,
    dpi: float | None = None,
    text_size: float | None = None,
    title: str = "",
    objects: str = OBJECTS,
    names: bool = False,
    numbers: bool = False,
    concept_list: str | os.PathLike[str] | None = None,
    maths: bool = False,
    positions: str | os.PathLike[str] | None = None,
) -> None:
    """Write a diagram as .svg, .pdf, .png, .tex, .dot, .graphml or .json, or a report as .html. No display is needed.

    `view` is "all" (of the lattice or iceberg given), "iceberg", "stable" (the `count` most stable concepts),
    "aoc", "focus", "findings", "nested", or "auto": all if that is readable, else the focus.
    `min_support` is objects, or such as "5%". The view "findings" takes the options of `goscl.findings`.
    `having` lists the conditions that lead to the focus, in order.
    `outer` names the columns that give a nested diagram its boxes, and `inner` those inside: by default all others.
    `outcome` is printed on every node: a condition such as "class=p" (its rate), a column (its mean, or its commonest
    category), or a sequence with a number for each object. Its column then gives no conditions.
    `colour` and `size` each show "support", the share that meets a condition such as "species=Gentoo", or the
    mean of a sequence with a number for each object. `theme` is "light", "dark" or "mono"; `width` is in
    millimetres, `text_size` in points, and `dpi` is for PNG. Without `empty_bottom`, a whole lattice leaves out a
    bottom that has no objects. `title` stands above the picture, and `objects` is what the objects are called.
    With `names`, a report lists the objects of each finding. With `numbers`, nodes are numbered.
    `concept_list` numbers them too, and names a .tex, .csv, .xlsx or .json file for the list that matches.
    `positions` is a .cex file or a project of the same columns, whose saved positions are used.
    With `maths`, TikZ sets what stands between dollar signs in names as a formula.

    >>> import goscl_gui as goscl, pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "panels.svg")
    ...     goscl.draw(goscl.load("sample:panels"), path, min_support=2, colour="wide")
    ...     "6 of 11 concepts shown" in path.read_text("utf-8")
    True
    """
    # Bad options are refused before any work is done.
    target = Path(path)
    if concept_list is not None:
        check_suffix(Path(concept_list))
        if Path(concept_list).resolve() == target.resolve():
            raise InputError(f"{target}: the list of concepts needs a file of its own.")
        numbers = True
    style = Style(
        layout, labels, lines, empty_bottom=empty_bottom, title=title, noun=objects, numbers=numbers, maths=maths
    )
    page = Page(width, dpi, text_size)
    ink = ink_named(theme)
    is_report = format_of(target).is_report
    if not isinstance(source, Lattice | Context):
        raise InputError(f"draw needs a lattice or a context, not a {type(source).__name__}. `load` makes a context.")
    lattice = source if isinstance(source, Lattice) else None
    context = source.context if isinstance(source, Lattice) else source
    colour = quantity_asked(context, colour)
    size = quantity_asked(context, size)
    if outcome is not None:
        context, outcome = set_aside(context, outcome)
    if view == FINDINGS:
        wanted = View(FINDINGS)
        question = changed_question(Question(), context, depth, count, min_support, having)
    else:
        wanted = view_asked(
            kind_asked(view, having), min_support, View.count if count is None else count, len(context.objects)
        )
        question = changed_question(Question(), context, depth)
    if outer is not None or inner is not None:
        wanted = nested_asked(context, wanted, outer, inner)
    if lattice is not None and lattice.context is not context:
        wanted = view_within(lattice, wanted)
        lattice = None

    focus = Focus(read_path(context, having or (), outcome))
    places = None if positions is None else saved_places(context, positions)
    subject, settled = subject_in_view(context, lattice, wanted, style, colour, size, outcome, focus, question, places)
    if settled.kind == FOCUS and (numbers or colour is not None or size is not None):
        subject, settled = subject_in_view(context, lattice, shaded_instead(wanted), style, colour, size, outcome)
    with on_sheet(subject, settled, lattice, ink, page.sheet_width) as sheet:
        if is_report:
            sheet.report = report_on_context(find(context, outcome, question, objects), style, names)
        sheet.has_maths = maths
        export(sheet, target, page)
    if concept_list is not None:
        write_list(Path(concept_list), numbered_concepts(sheet.concepts, outcome), has_maths=maths)


def draw_opened(
    opened: Opened,
    path: Path,
    page: Page,
    theme: str = "light",
    *,
    view: str | None = None,
    having: list[str] | None = None,
    outer: list[str] | None = None,
    inner: list[str] | None = None,
    min_support: str | None = None,
    count: int | None = None,
    layout: str | None = None,
    labels: str | None = None,
    lines: int | None = None,
    empty_bottom: bool | None = None,
    outcome: str | None = None,
    colour: str | None = None,
    size: str | None = None,
    title: str | None = None,
    objects: str | None = None,
    names: bool = False,
    numbers: bool | None = None,
    concept_list: Path | None = None,
    maths: bool | None = None,
    earlier: Shown | None = None,
) -> Sheet:
    """Draw a document as it stands, but for those options of `draw` that are not None. `earlier` only saves work."""
    document = with_words(opened.document, title, objects)
    ink = ink_named(theme)
    if outcome is not None:
        document = with_typed_outcome(document, outcome)
    lattice = opened.lattice if document.has_context_of(opened.document) else None
    for role, text in (("colour", colour), ("size", size)):
        if text is not None:
            document = restyle(document, **{role: read_key(document.table, text)})
    if layout is not None:
        document = document.laid_out(layout)
    if concept_list is not None:
        numbers = True
    looks = {"labels": labels, "lines": lines, "empty_bottom": empty_bottom, "numbers": numbers, "maths": maths}
    document = restyle(document, **{field: value for field, value in looks.items() if value is not None})

    shows_findings = (view or document.view.kind) == FINDINGS
    if shows_findings and (having or min_support or count):
        question = changed_question(document.question, context_of(document), None, count, min_support, having)
        document = ask(document, question)
    wanted = View(FINDINGS) if shows_findings else changed_view(document, kind_asked(view, having), min_support, count)
    if outer or inner:
        has_own_view = view or having or min_support or count
        wanted = nested_asked(context_of(document), wanted if has_own_view else View(), outer or None, inner or None)
    if wanted == document.view:
        shown = settle(document, earlier, lattice)
    else:
        shown = settle(document.viewing(wanted), earlier, may_fall_back=False)
    if having and not shows_findings:
        shown = settle(focus_on(shown.document, read_path(shown.context, having, shown.outcome).conditions), shown)
    if shown.focus is not None and (colour or size or numbers):
        shown = settle(shown.document.viewing(shaded_instead(wanted)), shown, lattice)
    subject: Subject | FocusSubject
    if shown.focus is None:
        subject = subject_of(shown)
    else:
        folds = Folds(successors_only=document.walk.successors_only)
        subject = FocusSubject(Refinements(shown.focus, shown.outcome), folds, document.style)
    with on_sheet(subject, shown.document.view, lattice, ink, page.sheet_width) as sheet:
        if format_of(path).is_report:
            sheet.report = report_on_document(shown, opened.title, names)
        sheet.has_maths = document.style.maths
        export(sheet, path, page)
    if concept_list is not None:
        write_list(concept_list, numbered_concepts(sheet.concepts, shown.outcome), has_maths=document.style.maths)
    return sheet


def notebook_svg(lattice: Lattice) -> str:
    """Draw a readable part of a lattice, as wide as a notebook's cell at most."""
    subject, view = subject_in_view(lattice.context, lattice, View(), Style())
    with on_sheet(subject, view, lattice, ink_named("light")) as sheet:
        zoom = max(_LEAST_NOTEBOOK_ZOOM, min(1, _NOTEBOOK_WIDTH / sheet.width))
        return "\n".join(svg_lines(sheet, zoom))
