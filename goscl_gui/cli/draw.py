"""`goscl draw`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal

import typer

from goscl_gui.cli.arguments import AsJson, MinSupport, Source, takes_table
from goscl_gui.cli.console import say, say_json, working
from goscl_gui.diagram.style import LabelMode, LayoutName, ViewKind
from goscl_gui.render.qt_requirements import loading_qt

_SHOWS = "support, a column of numbers (its mean), or a condition such as species=Gentoo (its share)."


@takes_table
def draw(
    source: Source,
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="FILE", help="A .svg, .pdf, .png, .tex, .dot, .graphml or .json file."),
    ],
    view: Annotated[
        ViewKind | None,
        typer.Option(help="Which concepts; auto draws all if they are few, else a first view."),
    ] = None,
    min_support: MinSupport = None,
    count: Annotated[int | None, typer.Option(metavar="N", min=1, help="How many of the most stable.")] = None,
    layout: Annotated[LayoutName | None, typer.Option(help="How nodes are placed.")] = None,
    labels: Annotated[LabelMode | None, typer.Option(help="What is written at the nodes.")] = None,
    lines: Annotated[int | None, typer.Option(metavar="N", help="The most names that a label lists.")] = None,
    colour: Annotated[
        str | None, typer.Option("--colour", "--color", metavar="WHAT", help=f"Colour nodes by {_SHOWS}")
    ] = None,
    size: Annotated[str | None, typer.Option(metavar="WHAT", help="Size nodes likewise.")] = None,
    theme: Annotated[Literal["light", "dark", "mono"], typer.Option(help="mono is black and white.")] = "light",
    width: Annotated[float | None, typer.Option(metavar="MM", help="The printed width in millimetres.")] = None,
    dpi: Annotated[float | None, typer.Option(metavar="N", help="The resolution of a PNG.")] = None,
    as_json: AsJson = False,
) -> None:
    """Draw the diagram. A project is drawn as it was saved, unless options say otherwise.

    Example: goscl draw sample:solar-system --colour support -o planets.pdf
    """
    with loading_qt():
        from goscl_gui.api.drawing import draw_opened
        from goscl_gui.render.export.page import Page
        from goscl_gui.render.export.registry import format_of

    format_of(output)
    source.check_output(output)
    page, opened = Page(width, dpi), source.open(with_lattice=True)
    choices = {"view": view, "min_support": min_support, "count": count, "layout": layout}
    with working("Drawing"):
        sheet = draw_opened(
            opened, output, page, theme, labels=labels, lines=lines, colour=colour, size=size, **choices
        )
    diagram = sheet.scene.diagram
    if as_json:
        say_json({"file": str(output), "caption": sheet.caption, "nodes": len(diagram), "edges": len(diagram.edges)})
    else:
        say(f"{output}: {sheet.caption}")


COMMANDS: tuple[Callable[..., None], ...] = (draw,)
