"""Time and quality of each layout, and the time of an expansion and of a drag.

Usage: python benchmarks/layouts.py [FOLDER]    The tables in FOLDER are laid out after the generated ones.
"""

import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import goscl_gui as goscl
from goscl_gui.diagram.drag import MODES, Drag
from goscl_gui.diagram.graph import Diagram
from goscl_gui.diagram.layouts.outline import ROOM, Outline
from goscl_gui.diagram.layouts.positions import extend_layout, lay_out
from goscl_gui.diagram.layouts.quality import measure
from goscl_gui.diagram.layouts.registry import LAYOUTS
from goscl_gui.diagram.layouts.search import MOST_ANNEALED

SIZES = (12, 30, 70, 150, 300, 600, 1000, 5000, 20_000)


def whole(context: goscl.Context) -> Diagram:
    return Diagram(context, goscl.build(context), complete_from=0)


def random_diagram(size: int) -> Diagram:
    """Return the lattice of the longest run of random rows that has at most `size` concepts."""
    matrix = np.random.default_rng(size).random((2000, 2 * size.bit_length() - 2)) < 0.4
    rows = 1
    while len(goscl.build(goscl.Context.from_array(matrix[: rows + 1]), edges=False)) <= size:
        rows += 1
    return whole(goscl.Context.from_array(matrix[:rows]))


def diagrams(folders: list[str]) -> Iterator[tuple[str, Diagram]]:
    yield from (("random", random_diagram(size)) for size in SIZES)
    yield from (("Boolean", whole(goscl.Context.from_array(~np.eye(n, dtype=bool)))) for n in (4, 7, 9))
    for folder in folders:
        yield from ((path.stem, whole(goscl.load(path))) for path in sorted(Path(folder).glob("*.c[xs][tv]")))


def timed(run: Callable[[], Any]) -> tuple[Any, float]:
    start = time.perf_counter()
    return run(), time.perf_counter() - start


def report_layouts(name: str, diagram: Diagram) -> None:
    for layout in LAYOUTS:
        positions, seconds = timed(partial(lay_out, diagram, layout))
        line = f"{name:20} {len(diagram):6} {len(diagram.edges):7} {layout:10} {seconds:7.3f}"
        if len(diagram) <= MOST_ANNEALED:
            found = measure(Outline(len(diagram), diagram.edges), np.full(len(diagram), ROOM), positions)
            line += f" {found.crossings:9} {found.slopes:6} {found.clearance:9.1f} {found.grazes:6}"
        print(line, flush=True)


def report_handling(diagram: Diagram) -> None:
    positions = lay_out(diagram, "layered")
    lacking = positions.copy()
    lacking[np.random.default_rng(0).choice(len(diagram), 12, replace=False)] = np.nan
    times = {"12 new nodes": timed(partial(extend_layout, diagram, lacking))[1]}
    times["nothing new"] = timed(partial(extend_layout, diagram, positions))[1]
    for mode in MODES:
        drag = Drag(diagram, positions, 3, mode)
        times[f"drag {mode}"] = max(timed(partial(drag.to, 7.0 * step, step, True))[1] for step in range(60))
    print(f"{len(diagram):6} nodes: " + ", ".join(f"{name} {1000 * s:.1f} ms" for name, s in times.items()))


def main() -> None:
    # The first calls load or compile the kernels.
    warm = random_diagram(12)
    extend_layout(warm, lay_out(warm))
    print(f"{'table':20} {'nodes':>6} {'edges':>7} {'layout':10} seconds crossings slopes clearance grazes")
    for name, diagram in diagrams(sys.argv[1:]):
        report_layouts(name, diagram)
    print("\nThe slowest of 60 moves is given for each drag.")
    for size in (300, 5000, 20_000):
        report_handling(random_diagram(size))


if __name__ == "__main__":
    main()
