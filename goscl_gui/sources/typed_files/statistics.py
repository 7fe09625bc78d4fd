"""The files of SPSS, Stata and SAS, read by pyreadstat."""

import io
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import pandas as pd
import pyreadstat

from goscl_gui.errors import InputError
from goscl_gui.model.cells.marks import are_crosses
from goscl_gui.model.inference.doubt import Doubt, Remedy
from goscl_gui.model.inference.raw_columns import cell_text
from goscl_gui.model.limits import MAX_OBJECTS
from goscl_gui.model.table import distinct_names
from goscl_gui.sources.library_faults import refusing_faults
from goscl_gui.sources.source import Cells, Source
from goscl_gui.sources.typed_files.frames import check_size, frame_cells
from goscl_gui.wording import listing, quoted

_MOST_CELLS_PER_BYTE = 1000
"""No compression that these formats use does better."""
_LISTED = 5


def read_spss(source: Source) -> Cells:
    """Read a .sav or .zsav file. The values that it declares missing are missing."""
    return _read(source, pyreadstat.read_sav, "SPSS file")


def read_stata(source: Source) -> Cells:
    """Read a .dta file."""
    return _read(source, pyreadstat.read_dta, "Stata file")


def read_sas(source: Source) -> Cells:
    """Read a .sas7bdat file, or a transport file."""
    is_transport = source.data.startswith(b"HEADER RECORD")
    return _read(source, pyreadstat.read_xport if is_transport else pyreadstat.read_sas7bdat, "SAS file")


class _Reporting(io.BytesIO):
    """Lets the reading of a file, which is one call of the library, show its progress and be cancelled."""

    def __init__(self, source: Source) -> None:
        super().__init__(source.data)
        self._source = source
        self._furthest = 0

    def read(self, size: int | None = -1) -> bytes:
        if self.tell() > self._furthest + io.DEFAULT_BUFFER_SIZE:
            self._furthest = self.tell()
            self._source.report(min(self._furthest / len(self._source.data), 1))
        return super().read(size)


def _read(source: Source, read: Callable[..., Any], kind: str) -> Cells:
    encoding = source.options.encoding
    with refusing_faults(kind):
        # Only with this option does the library tell which values SPSS declares missing.
        options = {"user_missing": True} if read is pyreadstat.read_sav else {}
        _, header = read(io.BytesIO(source.data), metadataonly=True, encoding=encoding, **options)
        missing_ranges = header.missing_ranges
        rows = header.number_rows or 0
        check_size(rows, header.number_columns)
        if rows * header.number_columns > _MOST_CELLS_PER_BYTE * len(source.data):
            raise InputError(f"the {kind} claims {rows:,} rows, but is too short to hold them. Save it again.")
        frame, header = read(_Reporting(source), encoding=encoding, row_limit=rows or MAX_OBJECTS + 1)
    check_size(*frame.shape)
    # The library widens Stata's short floats, which would make 3.1 a little less than 3.1.
    frame = frame.astype({name: "float32" for name, kind in header.readstat_variable_types.items() if kind == "float"})
    labels_of = {
        name: {code: label for code, label in labels.items() if not _is_within(code, missing_ranges.get(name, ()))}
        for name, labels in header.variable_value_labels.items()
    }
    notes = _apply_labels(frame, labels_of, header.variable_measure)
    return frame_cells(frame, notes)


def _is_within(code: Any, ranges: Iterable[Mapping[str, Any]]) -> bool:
    return any(type(code) is type(span["lo"]) and span["lo"] <= code <= span["hi"] for span in ranges)


def _apply_labels(
    frame: Any, labels_of: Mapping[str, Mapping[Any, str]], measures: Mapping[str, str]
) -> tuple[str, ...]:
    """Put each column's labels in the place of its codes, and return notes on what was open to doubt."""
    presumed = []
    partial = []
    for name, labels in labels_of.items():
        if name not in frame:
            continue
        cells = frame[name]
        used = [code for code in cells.dropna().unique() if code != ""]
        measure = measures.get(name)
        is_numeric = pd.api.types.is_numeric_dtype(cells.infer_objects())
        if is_numeric and measure != "nominal" and not all(code in labels for code in used):
            # Labels for only the ends of a range, or for 99 among ages, leave the column one of numbers.
            if labelled := [code for code in used if code in labels]:
                partial.append(f"“{name}” ({cell_text(labelled[-1])} is “{labels[labelled[-1]]}”)")
            continue
        # The codes for missing values that Stata labels are letters, and never occur.
        codes = sorted({*used, *(code for code in labels if isinstance(code, str) != is_numeric)})
        words = distinct_names([labels.get(code, "").strip() or cell_text(code) for code in codes])
        is_presumed = is_numeric and measure not in ("nominal", "ordinal") and len(codes) > 2
        is_ordered = (measure == "ordinal" or is_presumed) and not are_crosses(words)
        frame[name] = pd.Categorical(cells.map(dict(zip(codes, words, strict=True))), list(words), is_ordered)
        if is_presumed and is_ordered:
            presumed.append(name)
    notes: list[str] = []
    if presumed:
        names = listing(quoted(presumed), _LISTED)
        remedies = (Remedy(f"“{name}” Has No Order", {"kind": "nominal"}, (name,)) for name in presumed)
        notes.append(
            Doubt(f"The labels of {names} are ordered by their codes. Make nominal what has no order.", *remedies)
        )
    if partial:
        notes.append(
            Doubt(
                f"Where only some values have labels, the numbers are kept: {listing(partial, _LISTED)}. "
                "If such a number means “not known”, make it a missing-value mark."
            )
        )
    return tuple(notes)
