"""`goscl draw`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from goscl_gui.cli.arguments import AsJson, MinSupport, Names, Noun, Source, Title, takes_table
from goscl_gui.cli.console import note, say, say_json, working
from goscl_gui.diagram.layouts.registry import LAYOUTS
from goscl_gui.diagram.style import LabelMode
from goscl_gui.diagram.views.registry import OFFERED_VIEWS
from goscl_gui.diagram.views.view import COUNT
from goscl_gui.render.export.registry import FORMATS, format_of
from goscl_gui.wording import alternatives

# Typer lists the values of a Literal in the help, and refuses any other.
ViewName: Any = Literal[*OFFERED_VIEWS]
LayoutName: Any = Literal[*LAYOUTS]

_OUTPUT_HELP = f"A {alternatives(list(FORMATS))} file."
_OUTCOME_HELP = (
    "Print on every node the rate of a condition such as class=p, or the mean or commonest value of a column."
)
_COLOUR_HELP = (
    "Colour nodes by support, a column of numbers (its mean), or a condition such as species=Gentoo (its share)."
)


@takes_table
def draw(
    source: Source,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help=_OUTPUT_HELP)],
    view: Annotated[
        ViewName | None, typer.Option(help="Which concepts; auto draws all if they are few, else the focus.")
    ] = None,
    having: Annotated[
        list[str] | None, typer.Option(metavar="COND", help="A step of the path to the focus. Repeat it, in order.")
    ] = None,
    outer: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN", help="Draw a nested diagram with boxes for this; repeatable.")
    ] = None,
    inner: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN", help="A column inside the boxes; by default all others.")
    ] = None,
    min_support: MinSupport = None,
    count: Annotated[
        int | None, typer.Option(metavar="N", min=COUNT.least, help="How many of the most stable, or of the findings.")
    ] = None,
    layout: Annotated[LayoutName | None, typer.Option(help="How nodes are placed.")] = None,
    labels: Annotated[LabelMode | None, typer.Option(help="What is written at the nodes.")] = None,
    lines: Annotated[int | None, typer.Option(metavar="N", help="The most names that a label lists.")] = None,
    empty_bottom: Annotated[
        bool | None, typer.Option(help="Whether to draw a bottom that has no objects.", show_default=False)
    ] = None,
    outcome: Annotated[str | None, typer.Option(metavar="WHAT", help=_OUTCOME_HELP)] = None,
    colour: Annotated[str | None, typer.Option("--colour", "--color", metavar="WHAT", help=_COLOUR_HELP)] = None,
    size: Annotated[str | None, typer.Option(metavar="WHAT", help="Size nodes likewise.")] = None,
    theme: Annotated[Literal["light", "dark", "mono"], typer.Option(help="mono is black and white.")] = "light",
    width: Annotated[float | None, typer.Option(metavar="MM", help="The printed width in millimetres.")] = None,
    text_size: Annotated[
        float | None,
        typer.Option(metavar="POINTS", help="The size of text. With --width, the layout makes room for it."),
    ] = None,
    dpi: Annotated[float | None, typer.Option(metavar="N", help="The resolution of a PNG.")] = None,
    title: Title = None,
    objects: Noun = None,
    names: Names = False,
    numbers: Annotated[
        bool | None, typer.Option(help="Number the concepts, as `build -o FILE.tex` lists them.", show_default=False)
    ] = None,
    concept_list: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Number them, and write their list: .tex, .csv, .xlsx or .json.")
    ] = None,
    maths: Annotated[
        bool | None, typer.Option(help="In .tex, set $...$ in names as a formula.", show_default=False)
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Draw the diagram. A project is drawn as it was saved, unless options say otherwise.

    Example: goscl draw sample:solar-system --colour support -o planets.pdf
    """
    from goscl_gui.api.document_pictures import draw_opened
    from goscl_gui.render.export.page import Page
    from goscl_gui.sources.list_files import check_suffix

    # Bad options are refused before the table is read.
    format_of(output)
    source.check_output(output)
    if concept_list is not None:
        check_suffix(concept_list)
        source.check_output(concept_list)
        if concept_list.resolve() == output.resolve():
            raise typer.BadParameter("the list needs a file of its own.", param_hint="--concept-list")
    page = Page(width, dpi, text_size)

    opened = source.open(with_lattice=True)
    with working("Drawing"):
        sheet = draw_opened(
            opened,
            output,
            page,
            theme,
            view=view,
            having=having,
            outer=outer,
            inner=inner,
            min_support=min_support,
            count=count,
            layout=layout,
            labels=labels,
            lines=lines,
            empty_bottom=empty_bottom,
            outcome=outcome,
            colour=colour,
            size=size,
            title=title,
            objects=objects,
            names=names,
            numbers=numbers,
            concept_list=concept_list,
            maths=maths,
        )
    if sheet.advice is not None:
        note(sheet.advice)
    if as_json:
        say_json({"file": str(output), "caption": sheet.caption, "nodes": sheet.node_count, "edges": sheet.edge_count})
    else:
        say(f"{output}: {sheet.caption}")


COMMANDS: tuple[Callable[..., None], ...] = (draw,)
