"""`draw`, and the picture that a notebook shows."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from goscl_gui.analysis.findings.answer import find
from goscl_gui.analysis.findings.question import Question
from goscl_gui.analysis.listings.paper import numbered_concepts
from goscl_gui.analysis.outcomes.typed import set_aside
from goscl_gui.api.subjects import on_sheet, quantity_asked, saved_places, subject_in_view
from goscl_gui.api.view_options import kind_asked, nested_asked, shaded_instead, view_asked, view_within
from goscl_gui.diagram.focus.focus import Focus
from goscl_gui.diagram.style import Style
from goscl_gui.diagram.views.view import FINDINGS, FOCUS, View
from goscl_gui.document.edits.question import changed_question
from goscl_gui.document.outputs.report import report_on_context
from goscl_gui.document.walk import read_path
from goscl_gui.errors import InputError
from goscl_gui.model.context import Context
from goscl_gui.model.lattice import Lattice
from goscl_gui.model.vocabulary import Conditions
from goscl_gui.render.export.page import Page
from goscl_gui.render.export.registry import export, format_of
from goscl_gui.render.export.svg import svg_lines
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


def notebook_svg(lattice: Lattice) -> str:
    """Draw a readable part of a lattice, as wide as a notebook's cell at most."""
    subject, view = subject_in_view(lattice.context, lattice, View(), Style())
    with on_sheet(subject, view, lattice, ink_named("light")) as sheet:
        zoom = max(_LEAST_NOTEBOOK_ZOOM, min(1, _NOTEBOOK_WIDTH / sheet.width))
        return "\n".join(svg_lines(sheet, zoom))
