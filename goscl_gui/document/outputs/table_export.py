"""The table that a document exports."""

from dataclasses import replace

from goscl_gui.document.document import Document
from goscl_gui.document.edits.exploration import with_inferred_crosses
from goscl_gui.document.shown import rows_in_play
from goscl_gui.model.scales.ignored import Ignored
from goscl_gui.model.table import Table


def table_to_export(document: Document) -> tuple[Table, tuple[str, ...]]:
    """Return the table whose lattice the document shows, and notes on what that leaves out.

    Unticked columns are ignored ones in it, so formats of cells keep them and binary formats do not.
    """
    document = with_inferred_crosses(document)
    table = rows_in_play(document)
    whole = document.table.height
    columns = tuple(replace(c, scale=Ignored()) if c.id in document.unticked else c for c in table.columns)
    notes = (f"Only the {table.height:,} of {whole:,} objects in play are written.",) if table.height < whole else ()
    return replace(table, columns=columns), notes
