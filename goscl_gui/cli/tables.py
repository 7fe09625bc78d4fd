"""`goscl info`, `convert`, `generate` and `formats`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from goscl_gui.cli.arguments import AsJson, Source, takes_table
from goscl_gui.cli.console import note, say, say_json, working
from goscl_gui.whole_file import check_writable

if TYPE_CHECKING:
    from goscl_gui.document.document import Document
    from goscl_gui.model.table import Table

Output = Annotated[
    Path, typer.Option("--output", "-o", metavar="FILE", help="The file to write; its suffix gives the format.")
]
To = Annotated[str | None, typer.Option(metavar="NAME", help="The format to write; `goscl formats` lists them.")]
_LISTED_COLUMNS = 100


@takes_table
def info(
    source: Source,
    write_schema: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the scales as a TOML schema, to edit and give back.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show how a table is read. That includes each column's scale and the estimated number of concepts.

    Example: goscl info sample:solar-system --write-schema scales.toml
    """
    from goscl_gui.building.lattice_size import count_in_words, estimate, qualifier
    from goscl_gui.document.shown import context_of
    from goscl_gui.model import schema

    if write_schema is not None:
        source.check_output(write_schema)
    opened = source.open()
    table = opened.document.table
    # The schema comes first, since editing it is the way out when the scales pass a limit.
    if write_schema is not None:
        schema.write_schema(table, write_schema)
    with working("Estimating"):
        context = context_of(opened.document)
        size = estimate(context)
    counts = {"objects": len(context.objects), "attributes": len(context.attributes), "crosses": context.crosses}
    if as_json:
        scales = [
            {"name": name, **schema.scale_to_dict(scale)}
            for name, scale in zip(context.attributes, context.vocabulary.scales, strict=True)
        ]
        ignored = [column.name for column in table.columns if column.id not in context.vocabulary.place_of_id]
        certainty = "exact" if size.exact else qualifier(size)
        estimated = {"estimated_concepts": round(size.concepts), "estimate": certainty}
        say_json(counts | estimated | {"scales": scales, "ignored": ignored, "notes": opened.notes})
        return
    names = "numbered"
    if table.names is not None:
        names = f"named by “{table.names_header}”" if table.names_header else "named"
    say(f"{opened.title}: {opened.reading.manner if opened.reading else 'a project'}")
    say(f"Objects     {counts['objects']:,}, {names}")
    say(f"Attributes  {counts['attributes']:,}")
    say(f"Crosses     {counts['crosses']:,}")
    say(f"Concepts    {count_in_words(size)}")
    say(f"Missing     {', '.join(f'“{mark}”' for mark in sorted(table.missing)) or 'nothing'}\n")
    listed = table.columns[:_LISTED_COLUMNS]
    width = min(40, max((len(column.name) for column in listed), default=0))
    for column in listed:
        say(f"{column.name:{width}}  {column.scale.kind:8}  {table.describe_scale(column)}".rstrip())
    if len(table.columns) > len(listed):
        say(f"… and {len(table.columns) - len(listed):,} more columns, which --json lists")


@takes_table
def convert(
    source: Source,
    output: Output,
    to: To = None,
    data: Annotated[
        str | None,
        typer.Option(metavar="TABLE", help="Read this file, with the options given, in place of the project's rows."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write a table in another format, or as a .goscl project. In a binary format, each condition is an attribute.

    Example: goscl convert sample:solar-system -o planets.cxt
    """
    from goscl_gui.document.outputs.table_export import table_to_export
    from goscl_gui.document.project.project_file import is_project, save_project
    from goscl_gui.sources.write import format_to_write

    as_project = to is None and is_project(output)
    if not as_project:
        format_to_write(output, to)
    source.check_output(output)
    document = source.open().document if data is None else _on_new_data(source, data, output)
    if as_project:
        with working("Writing"):
            save_project(output, document)
    else:
        table, notes = table_to_export(document)
        write_and_report(table, output, to)
        for text in notes:
            note(text)
    if as_json:
        say_json({"file": str(output)})


def _on_new_data(source: Source, data: str, output: Path) -> "Document":
    from goscl_gui.document.edits.new_data import read_like, replace_data
    from goscl_gui.document.reading_notes import with_notes

    Source(data).check_output(output)
    document = Source(source.table).open().document
    with working("Reading"):
        table, on_reading = read_like(document.table, data, source.options)
        renewed = replace_data(document, table)
    for text in (*renewed.notes, *on_reading):
        note(text)
    return with_notes(renewed.document, on_reading)


def generate(
    objects: Annotated[int, typer.Option(metavar="N", min=1, help="The number of rows.")],
    output: Output,
    attributes: Annotated[int | None, typer.Option(metavar="M", min=1, help="The number of columns.")] = None,
    sparseness: Annotated[
        float | None, typer.Option(metavar="S", min=0, max=1, help="The chance that a cell is 0.")
    ] = None,
    scale: Annotated[
        str | None, typer.Option(metavar="KIND", help="nominal, ordinal, interordinal or contranominal.")
    ] = None,
    values: Annotated[int, typer.Option(metavar="V", min=2, help="The scale is 0 to V − 1; 2 gives crosses.")] = 5,
    seed: Annotated[int | None, typer.Option(metavar="K", min=0, help="The same seed gives the same table.")] = None,
    to: To = None,
    as_json: AsJson = False,
) -> None:
    """Write a random table, or a standard scale. A random cell that is not 0 has any other level with equal chance.

    Example: goscl generate --objects 50 --attributes 8 --sparseness 0.7 -o t.csv
    """
    from goscl_gui.model.classical.constructions import standard_scale
    from goscl_gui.sources.generator import generate_table
    from goscl_gui.sources.write import format_to_write

    format_to_write(output, to)
    check_writable(output)
    with working("Generating"):
        if scale is not None and attributes is None and sparseness is None:
            table = standard_scale(scale, objects)
        elif scale is None and attributes is not None and sparseness is not None:
            table = generate_table(objects, attributes, sparseness, values, seed)
        else:
            raise typer.BadParameter("give --attributes and --sparseness for a random table, or else --scale.")
    write_and_report(table, output, to)
    if as_json:
        say_json({"file": str(output)})


def formats(as_json: AsJson = False) -> None:
    """List the formats of tables, and the samples."""
    from goscl_gui.sources.formats.registry import FORMATS
    from goscl_gui.sources.samples import SAMPLES

    if as_json:
        listed = [{"name": f.name, "suffixes": f.suffixes, "writable": bool(f.write)} for f in FORMATS]
        say_json({"formats": listed, "samples": [sample.source for sample in SAMPLES]})
        return
    for format in FORMATS:
        ways = "read, write" if format.write else "read"
        say(f"{format.name:14}{ways:13}{' '.join(format.suffixes):30}{format.title}")
    say()
    for sample in SAMPLES:
        say(f"{sample.source:23}{sample.description}")


def write_and_report(table: "Table", output: Path, to: str | None = None) -> None:
    """Write a table while showing progress, and print the writer's notes."""
    from goscl_gui.sources.write import write_table

    with working("Writing") as report:
        notes = write_table(table, output, to, lambda fraction: report("Writing", fraction))
    for text in notes:
        note(text)


COMMANDS: tuple[Callable[..., None], ...] = (info, convert, generate, formats)
