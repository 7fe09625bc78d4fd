"""A document's content as plain values, which compare."""

import numpy as np


def cells_of(table):
    return [[column.cell(g) for column in table.columns] for g in range(table.height)]


def content_of(document):
    table = document.table
    return {
        "rows": table.row_ids.tolist(),
        "names": (table.names, table.names_header, table.missing, [column.missing for column in table.columns]),
        "columns": [(column.id, column.name, column.scale) for column in table.columns],
        "cells": cells_of(table),
        "limits": (document.unticked, None if document.only is None else document.only.tolist()),
        "view": document.view,
        "nodes": dict(zip(document.visible, np.nan_to_num(document.positions, nan=0.123).tolist(), strict=True)),
        "looks": (document.style, dict(document.label_offsets)),
        "growth": (document.has_cards, document.expanded, document.offered, document.dragged),
        "notes": document.reading_notes,
        "walk": document.walk,
        "bookmarks": document.bookmarks,
    }


def assert_sound(table):
    """Check what kernels take for granted."""
    assert table.row_ids.dtype == np.int32
    assert len(set(table.row_ids.tolist())) == table.height == len(table.objects)
    assert len(table.by_id) == len(table.columns)
    for column in table.columns:
        assert column.rows.dtype == column.codes.dtype == np.int32
        assert column.rows.tolist() == sorted(set(column.rows.tolist()) & set(range(table.height)))
        assert set(column.codes.tolist()) == set(range(1, len(column.values)))
        assert len(set(column.values)) == len(column.values)
