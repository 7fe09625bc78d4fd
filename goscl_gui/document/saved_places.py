"""The diagram that a table's file has saved with it."""

from dataclasses import replace

import numpy as np

from goscl_gui.diagram.geometry import Positions, lengths
from goscl_gui.diagram.graph import MAX_NODES
from goscl_gui.diagram.views.view import READABLE, WHOLE, View
from goscl_gui.document.document import Document
from goscl_gui.document.lexicon import Name
from goscl_gui.document.reading_notes import with_notes
from goscl_gui.model.vocabulary import Condition
from goscl_gui.sources.read import Reading

_USUAL_DISTANCE = 70.0
"""From a node to the nearest other. Other programs draw smaller labels, and so may set nodes closer."""
_MOST_ENLARGED = 3.0
_MOST_COMPARED = 1000


def document_of(reading: Reading) -> Document:
    """Return a new document whose concepts stand where the file has them, unless its columns are read otherwise."""
    table = reading.table
    document = with_notes(Document(table), reading.notes)
    figures = reading.cells.places
    is_as_saved = len(table.attributes) == len(reading.cells.table.columns)
    if not 0 < len(figures) <= MAX_NODES or not is_as_saved or not all(c.scale.is_classical for c in table.attributes):
        return document
    conditions = [Condition(column.id, column.scale.conditions[0]) for column in table.attributes]
    names = tuple(Name.of([conditions[m] for m in sorted(intent)]) for intent in figures)
    view = View(WHOLE) if len(figures) > READABLE else View()
    return replace(document, view=view, visible=names, positions=_enlarged(np.array(list(figures.values()))))


def _enlarged(positions: Positions) -> Positions:
    if not 1 < len(positions) <= _MOST_COMPARED:
        return positions
    distances = lengths(positions[:, np.newaxis] - positions)
    np.fill_diagonal(distances, np.inf)
    usual = max(float(np.median(distances.min(axis=1))), _USUAL_DISTANCE / _MOST_ENLARGED)
    return positions * max(1, _USUAL_DISTANCE / usual)
