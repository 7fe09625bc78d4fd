"""Findings against pysubgroup's exact methods, and the time of the default list.

python benchmarks/findings.py [--peer PYTHON] [--all-methods] [TABLE=OUTCOME ...]

PYTHON is that of an environment of its own, made with `python -m venv` and `pip install pysubgroup`. Both programs
get the same table in memory, and find the ten conjunctions of up to three conditions whose score √n |m − m₀| is
greatest. Neither is timed while it reads the table or compiles. pysubgroup searches for high groups only, which is
half the work, so that search is timed alone too.
"""

import argparse
import json
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

DEPTH = 3
COUNT = 10
TABLES = ((50_000, 25, "rate"), (50_000, 25, "mean"), (5_000, 15, "rate"), (300, 7, "rate"))
"""Rows, columns of four values, and the kind of outcome."""
QUICKEST = {"rate": ("DFS",), "mean": ("DFSNumeric",)}
SLOWER = {"rate": ("Apriori", "SimpleDFS", "BestFirstSearch"), "mean": ("DFS", "Apriori", "BestFirstSearch")}


def weak_table(rows: int, columns: int, kind: str) -> pd.DataFrame:
    """Return columns of four values, and an outcome `y` that one pair of conditions raises a little."""
    random = np.random.default_rng(1)
    frame = pd.DataFrame({f"c{m}": random.choice(["ash", "elm", "fir", "oak"], rows) for m in range(columns)})
    raised = (frame["c0"] == "ash") & (frame["c1"] == "elm")
    if kind == "rate":
        return frame.assign(y=random.random(rows) < 0.3 + 0.03 * raised)
    return frame.assign(y=random.normal(0.07 * raised).round(3))


def timed(work: Callable[[], Any], clock: Callable[[], float]) -> tuple[float, Any]:
    """Return how long some work takes, and its result."""
    start = clock()
    result = work()
    return clock() - start, result


def run_peer(path: str, kind: str, method: str, clock: Callable[[], float]) -> None:
    """Print pysubgroup's time and the sizes of its groups. This runs in the peer's environment."""
    import pysubgroup as ps

    def search(frame: pd.DataFrame) -> Any:
        target = ps.BinaryTarget("y", True) if kind == "rate" else ps.NumericTarget("y")
        quality = ps.StandardQF(0.5) if kind == "rate" else ps.StandardQFNumeric(0.5)
        conditions = ps.create_selectors(frame, ignore=["y"])
        task = ps.SubgroupDiscoveryTask(frame, target, conditions, quality, result_set_size=COUNT, depth=DEPTH)
        return getattr(ps, method)().execute(task)

    frame = pd.read_csv(path)
    frame = frame.astype({name: object for name in frame if name != "y"})
    search(frame.iloc[:100, -4:])
    seconds, result = timed(lambda: search(frame), clock)
    print(json.dumps({"seconds": seconds, "sizes": result.to_dataframe()["size_sg"].tolist()}))


def compare(options: argparse.Namespace, clock: Callable[[], float]) -> None:
    """Print a line for each table, and one for each method of the peer."""
    import goscl_gui as goscl
    from goscl_gui.analysis.findings.search import Search

    for rows, columns, kind in TABLES:
        frame = weak_table(rows, columns, kind)
        values = frame["y"].to_numpy()
        context = goscl.Context.from_frame(frame.drop(columns="y"))
        goscl.findings(context, values, depth=2, raw=True)
        goscl.findings(context, values, depth=2)
        raw, _ = timed(lambda: goscl.findings(context, values, raw=True), clock)  # noqa: B023
        tested, found = timed(lambda: goscl.findings(context, values), clock)  # noqa: B023
        high, groups = timed(lambda: Search(context.incidence, values * 1.0, DEPTH).best(COUNT), clock)  # noqa: B023
        print(
            f"{rows:,} × {columns}, {kind}: ten highest {high:.3f} s, ten highest or lowest {raw:.3f} s, "
            f"tested list of {len(found)} {tested:.3f} s"
        )
        methods = QUICKEST[kind] + (SLOWER[kind] if options.all_methods else ())
        for method in methods if options.peer else ():
            peer = ask_peer(options, frame, kind, method)
            same = "the same groups" if peer["sizes"] == [group.size for group in groups] else "OTHER GROUPS"
            ratios = f"{peer['seconds'] / high:,.0f}× and {peer['seconds'] / raw:,.0f}× as long"
            print(f"    pysubgroup {method}: {peer['seconds']:.2f} s, {ratios}, {same}", flush=True)

    for table, _, outcome in (case.partition("=") for case in options.tables):
        context = goscl.load(table)
        seconds, found = timed(lambda: goscl.findings(context, outcome or None), clock)  # noqa: B023
        print(f"{Path(table).name}, {outcome or 'no outcome'}: tested list of {len(found)} {seconds:.3f} s")


def ask_peer(options: argparse.Namespace, frame: pd.DataFrame, kind: str, method: str) -> Any:
    """Run one of the peer's methods in its own Python."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        frame.to_csv(path, index=False)
        # -P keeps this folder's scripts from hiding the peer's modules.
        command = [
            options.peer,
            "-P",
            "-Wignore",
            __file__,
            "--clock",
            options.clock,
            "--as-peer",
            str(path),
            kind,
            method,
        ]
        return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.splitlines()[-1])


def main() -> None:
    """Compare, or act as the peer."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tables", nargs="*", metavar="TABLE=OUTCOME")
    parser.add_argument("--peer", metavar="PYTHON")
    parser.add_argument("--all-methods", action="store_true", help="also time pysubgroup's slower exact methods")
    parser.add_argument("--clock", choices=("perf_counter", "process_time"), default="perf_counter")
    parser.add_argument("--as-peer", nargs=3, help=argparse.SUPPRESS)
    options = parser.parse_args()
    clock = getattr(time, options.clock)
    if options.as_peer:
        run_peer(*options.as_peer, clock)
    else:
        compare(options, clock)


if __name__ == "__main__":
    main()
