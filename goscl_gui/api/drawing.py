"""`draw`, and the picture that a notebook shows."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from goscl_gui.building.options import read_support
from goscl_gui.building.sizing import estimate
from goscl_gui.diagram.composition import compose
from goscl_gui.diagram.contents import Contents
from goscl_gui.diagram.graph import MAX_NODES, Diagram
from goscl_gui.diagram.layouts.positions import lay_out
from goscl_gui.diagram.quantities import Quantity, mean, read_key, share
from goscl_gui.diagram.scene import Subject
from goscl_gui.diagram.shades import shade
from goscl_gui.diagram.style import SUPPORT, Style
from goscl_gui.diagram.views.captions import caption
from goscl_gui.diagram.views.registry import choose
from goscl_gui.diagram.views.view import READABLE, View
from goscl_gui.document.arranging import restyle, subject_of
from goscl_gui.document.names import name_of
from goscl_gui.document.opening import Opened
from goscl_gui.document.showing import Shown, context_of, rows_in_play, settle
from goscl_gui.errors import InputError
from goscl_gui.kernels.estimate import Estimate
from goscl_gui.model.context import Context
from goscl_gui.model.lattice import Lattice
from goscl_gui.render.qt_requirements import loading_qt

with loading_qt():
    from goscl_gui.render.export.page import Page
    from goscl_gui.render.export.registry import export, format_of
    from goscl_gui.render.export.sheet import Sheet
    from goscl_gui.render.export.svg import svg_lines
    from goscl_gui.render.fonts import fonts_at_hand, measuring
    from goscl_gui.render.ink import Ink, ink_named

_NOTEBOOK_WIDTH = 960


def draw(
    source: Lattice | Context,
    path: str | os.PathLike[str],
    view: str = "auto",
    layout: str = "auto",
    labels: str = "reduced",
    *,
    min_support: int | str | None = None,
    count: int = View.count,
    lines: int = Style.lines,
    colour: Any = None,
    size: Any = None,
    theme: str = "light",
    width: float | None = None,
    dpi: float | None = None,
) -> None:
    """Write a diagram as .svg, .pdf, .png, .tex, .dot, .graphml or .json. No display is needed.

    `view` is "all" (of the lattice or iceberg given), "iceberg", "stable" (the `count` most stable concepts),
    "aoc", or "auto": all if that is readable, else a first view. `min_support` is objects, or such as "5%".
    `colour` and `size` each show "support", the share that meets a condition such as "species=Gentoo", or the
    mean of a sequence with a number for each object. `theme` is "light", "dark" or "mono"; `width` is in
    millimetres, and `dpi` is for PNG.
    """
    target, style, page, ink = Path(path), Style(layout, labels, lines), Page(width, dpi), ink_named(theme)
    format_of(target)
    if not isinstance(source, Lattice | Context):
        raise InputError(f"draw needs a lattice or a context, not a {type(source).__name__}. `load` makes a context.")
    context = source.context if isinstance(source, Lattice) else source
    quantities = [_quantity(context, shown) for shown in (colour, size)]
    diagram, settled = _choose(source, _view(view, min_support, count, len(context.objects)))
    contents = Contents(diagram)
    subject = Subject(contents, lay_out(diagram, layout), style, {}, *(shade(contents, q) for q in quantities))
    with _sheet(subject, settled, source if isinstance(source, Lattice) else None, ink) as sheet:
        export(sheet, target, page)


def draw_opened(opened: Opened, path: Path, page: Page, theme: str = "light", **given: Any) -> Sheet:
    """Draw a document as it stands, but for the options of `draw` that are given and not None."""
    document, ink = opened.document, ink_named(theme)
    format_of(path)
    given = {name: value for name, value in given.items() if value is not None}
    for role in given.keys() & {"colour", "size"}:
        given[role] = read_key(document.table, given[role])
    if "layout" in given:
        document = document.laid_out(given["layout"])
    document = restyle(document, **{name: given[name] for name in given.keys() & {"labels", "lines", "colour", "size"}})
    view = document.view
    if given.keys() & {"view", "min_support", "count"}:
        kind = given.get("view", "stable" if "count" in given or view.kind == "stable" else "auto")
        view = _view(kind, given.get("min_support"), given.get("count", view.count), rows_in_play(document).height)
    if view == document.view:
        shown = settle(document, None, opened.lattice)
    else:
        # `settle` would fall back on a smaller view where this one is too large, and that must be refused.
        rows = rows_in_play(document)
        diagram, view = choose(context_of(document, rows), view)
        positions = lay_out(diagram, document.style.layout)
        visible = tuple(map(name_of, diagram.concepts))
        shown = Shown(replace(document.viewing(view), visible=visible, positions=positions), rows, diagram)
    with _sheet(subject_of(shown), shown.document.view, opened.lattice, ink) as sheet:
        export(sheet, path, page)
    return sheet


def notebook_svg(lattice: Lattice) -> str:
    diagram, view = _choose(lattice, View())
    with _sheet(Subject(Contents(diagram), lay_out(diagram)), view, lattice, ink_named("light")) as sheet:
        return "\n".join(svg_lines(sheet, max(0.7, min(1, _NOTEBOOK_WIDTH / sheet.width))))


@contextmanager
def _sheet(subject: Subject, view: View, lattice: Lattice | None, ink: Ink) -> Iterator[Sheet]:
    diagram, size = subject.diagram, None
    if lattice is not None and lattice.min_support <= diagram.context.bottom.support:
        size = Estimate(len(lattice), 0, 0, exact=True)
    elif not diagram.is_whole:
        size = estimate(diagram.context)
    with fonts_at_hand():
        measure = measuring()
        yield Sheet(compose(subject, measure), caption(diagram, view, size), ink, measure)


def _view(kind: str, min_support: int | str | None, count: int, objects: int) -> View:
    if count < 1:
        raise InputError(f"The count of concepts must be 1 or more, not {count}.")
    if min_support is None:
        return View(kind, None, count)
    if kind == "aoc":
        raise InputError("The view “aoc” has no minimum support. Leave that out, or choose “iceberg” or “stable”.")
    return View("iceberg" if kind in ("auto", "all") else kind, read_support(min_support, objects), count)


def _choose(source: Lattice | Context, view: View) -> tuple[Diagram, View]:
    if isinstance(source, Context):
        return choose(source, view)
    least = source.min_support
    if view.kind == "all" or (view.kind == "auto" and len(source) <= READABLE):
        view = View("iceberg", least) if least else View("all")
    elif view.kind == "iceberg" and view.min_support is None and least and len(source) <= MAX_NODES:
        view = View("iceberg", least)
    elif view.kind == "auto" and least:
        view = View("iceberg", int(np.partition(source.supports, -READABLE - 1)[-READABLE - 1]) + 1)
    return choose(source.context, view, source)


def _quantity(context: Context, shown: Any) -> Quantity | str | None:
    if shown is None or (isinstance(shown, str) and shown == SUPPORT):
        return shown
    if isinstance(shown, str):
        return share(context, context.vocabulary.parse(shown))
    try:
        values = np.array(shown, np.float64).reshape(len(context.objects))
    except (TypeError, ValueError):
        raise InputError(
            f"Colour and size take “support”, a condition, or a number for each of {len(context.objects):,} objects."
        ) from None
    return mean(str(getattr(shown, "name", None) or ""), np.where(np.isfinite(values), values, np.nan))
