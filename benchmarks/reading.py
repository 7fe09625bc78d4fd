"""Time reading and writing tables, with the peak memory and the longest time that another thread had to wait.

    python benchmarks/reading.py [--rows N] [FILE]...

It makes its own tables; any FILEs, such as retail.dat, are measured too. Each is read in a fresh process.
"""

import argparse
import gc
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import numpy as np
import psutil

from goscl_gui.gui.app.pauses import SWITCH_SECONDS
from goscl_gui.model.context import Context
from goscl_gui.sources.generator import generate_table
from goscl_gui.sources.read import read_table
from goscl_gui.sources.write import write_table


def measure(work):
    """Return the result, the seconds, the growth of memory in MB, and the longest stall in ms."""
    process, done = psutil.Process(), threading.Event()
    before = peak = process.memory_info().rss
    stall = 0.0

    def watch():
        nonlocal peak, stall
        last = time.perf_counter()
        while not done.wait(0.01):
            stall, last = max(stall, time.perf_counter() - last), time.perf_counter()
            peak = max(peak, process.memory_info().rss)

    watcher = threading.Thread(target=watch)
    watcher.start()
    start = time.perf_counter()
    result = work()
    seconds = time.perf_counter() - start
    done.set()
    watcher.join()
    return result, seconds, (peak - before) / 1e6, stall * 1000


def report(path):
    Context.from_table(read_table("sample:panels").table)
    table, seconds, memory, stall = measure(lambda: read_table(path).table)
    encoding = measure(lambda: Context.from_table(table))[1]
    shape = f"{table.height:,} × {len(table.columns):,}"
    print(f"| {path.name} | {shape} | {seconds:.2f} | {encoding:.2f} | {memory:.0f} | {stall:.0f} |", flush=True)


def write_mixed(path, rows):
    random = np.random.default_rng(1)
    columns = [
        [f"object {g}" for g in range(rows)],
        random.choice(["red", "green", "blue"], rows),
        random.choice(["yes", "no", ""], rows),
        random.integers(0, 100, rows).astype(str),
        random.normal(size=rows).round(6).astype(str),
        (np.datetime64("2000-01-01") + random.integers(0, 9000, rows)).astype(str),
    ]
    with path.open("w", encoding="utf-8") as file:
        file.write("name,colour,tame,age,score,born\n")
        file.writelines(",".join(cells) + "\n" for cells in zip(*columns, strict=True))


def main():
    # The interpreter is paced as the window paces it.
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.disable()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--only", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.only:
        report(arguments.only)
        return
    rows = arguments.rows
    shapes = {
        "levels.csv": (rows, 10, 0.5, 5),
        "levels.mtx": (rows, 10, 0.9, 5),
        "levels.xlsx": (rows // 20, 10, 0.5, 5),
        "wide.csv": (100, rows // 10, 0.9, 2),
        "wide.mtx": (1000, rows // 10, 0.99, 5),
        "crosses.cxt": (rows, 20, 0.8, 2),
        "crosses.cex": (rows // 10, 20, 0.8, 2),
        "baskets.dat": (rows // 10, 16_000, 0.9994, 2),
    }
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_mixed(folder / "mixed.csv", rows)
        print("| written | seconds | stall, ms |\n| --- | --- | --- |")
        for file, shape in shapes.items():
            table = generate_table(*shape, seed=1)
            _, seconds, _, stall = measure(lambda table=table, file=file: write_table(table, folder / file))
            print(f"| {file} | {seconds:.2f} | {stall:.0f} |")
        print("\n| read | shape | read, s | encode, s | memory, MB | stall, ms |\n" + "| --- " * 6 + "|", flush=True)
        for path in [*sorted(folder.iterdir()), *arguments.files]:
            subprocess.run([sys.executable, __file__, "--only", path], check=True)


if __name__ == "__main__":
    main()
