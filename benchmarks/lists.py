"""Time writing a list of concepts, and suggesting cuts: python benchmarks/lists.py TABLE OUTCOME"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import goscl_gui as goscl
from goscl_gui.analysis.listings.concepts import concept_listing
from goscl_gui.analysis.outcomes.cuts import OutcomeAlong
from goscl_gui.analysis.outcomes.outcome import RATE, Outcome
from goscl_gui.analysis.outcomes.typed import set_aside
from goscl_gui.model.cells.numerals import Numbers
from goscl_gui.sources.list_files import write_list

ROWS = 1_000_000


def time_concepts(table: str, what: str) -> None:
    context, outcome = set_aside(goscl.load(table), what)
    lattice = goscl.build(context)
    places = np.arange(len(lattice), dtype=np.int32)
    with tempfile.TemporaryDirectory() as folder:
        for name in ("concepts.csv", "concepts.xlsx"):
            start = time.process_time()
            write_list(Path(folder, name), concept_listing(lattice, places, outcome))
            print(f"{name}: {len(lattice):,} concepts in {time.process_time() - start:.1f} CPU s")


def time_cuts() -> None:
    rows = np.arange(ROWS)
    met = np.random.default_rng(0).random(ROWS) < rows / ROWS
    numbers = Numbers(rows.astype(np.float64), np.ones(ROWS, np.int64))
    along = OutcomeAlong(Outcome("met", RATE, met.astype(np.float64)), numbers, rows, np.arange(ROWS + 1))
    start = time.process_time()
    along.suggested_cuts()
    print(f"cuts of {ROWS:,} numbers: {time.process_time() - start:.2f} CPU s")


if __name__ == "__main__":
    time_concepts(*sys.argv[1:])
    time_cuts()
