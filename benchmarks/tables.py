"""The tables that the benchmarks generate, and those that they read from a folder."""

from collections.abc import Iterator
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

import goscl_gui as goscl
from goscl_gui.sources.generator import random_cells


class Case(NamedTuple):
    name: str
    matrix: sparse.csr_array
    min_support: int = 0


def crosses(objects, attributes, density, seed=1):
    return sparse.csr_array(np.random.default_rng(seed).random((objects, attributes)) < density)


def ordinal(objects, attributes, sparseness, seed=1):
    """The GOSCL paper's random table, on the scale 0..4."""
    cells, levels = random_cells(objects, attributes, sparseness, seed=seed)
    return sparse.csr_array((levels, cells.bits, cells.starts), shape=(objects, attributes))


def baskets(objects, items, length, seed=1):
    """Baskets of very uneven lengths, whose items follow Zipf's law."""
    random = np.random.default_rng(seed)
    rows = np.arange(objects).repeat(random.geometric(1 / length, objects))
    weights = 1 / np.arange(1, items + 1)
    columns = random.choice(items, len(rows), p=weights / weights.sum())
    return sparse.csr_array((np.ones(len(rows), bool), (rows, columns)), shape=(objects, items))


def measurements(objects, attributes, levels, seed=1):
    """Correlated numbers, each cut into equally full levels."""
    random = np.random.default_rng(seed)
    numbers = random.normal(size=(objects, 1)) + random.normal(size=(objects, attributes))
    return sparse.csr_array(numbers.argsort(0).argsort(0) * levels // objects)


def text(documents, terms, sparseness, seed=1):
    """Documents on a few hundred topics, each with its own favourite terms, weighted in four levels."""
    random = np.random.default_rng(seed)
    rows = random.integers(documents, size=round(1.1 * documents * terms * (1 - sparseness)))
    weights = 1 / np.arange(10, terms + 10)
    offsets = random.integers(terms, size=300)[rows % 300] * (random.random(len(rows)) < 0.6)
    columns = (random.choice(terms, len(rows), p=weights / weights.sum()) + offsets) % terms
    found = sparse.csr_array((np.ones(len(rows), bool), (rows, columns)), shape=(documents, terms)).astype(np.int8)
    found.data[:] = random.integers(1, 5, found.nnz)
    return found


def mixed_table(folder, rows):
    """Write a CSV file of names, categories, grades, measurements and yes/no columns."""
    random = np.random.default_rng(rows)
    kind = random.integers(4, size=rows)
    columns = {
        "name": [f"item {g}" for g in range(rows)],
        "kind": np.array(["north", "east", "south", "west"])[kind],
        "grade": np.minimum(random.poisson(1 + kind / 2), 4),
        "mass": np.round(random.normal(50 + 10 * kind, 12), 1),
        "price": np.round(random.lognormal(3, 1, rows), 2),
    }
    columns |= {f"flag {m}": np.where(random.random(rows) < 0.1 + 0.1 * (kind == m % 4), "yes", "no") for m in range(6)}
    pd.DataFrame(columns).to_csv(path := Path(folder, f"{rows:,} rows.csv"), index=False)
    return path


def varied_table(folder, rows):
    """Write a CSV file whose rows nearly all differ: timestamps, amounts, 400 towns, remarks and twenty answers."""
    random = np.random.default_rng(rows)
    columns = {
        "id": [f"P{g:07d}" for g in random.permutation(rows)],
        "when": pd.to_datetime(random.integers(10**9, 17 * 10**8, rows), unit="s").strftime("%d.%m.%Y %H:%M"),
        "amount": np.round(random.normal(0, 1e4, rows), 3),
        "town": [f"town {k}" for k in random.zipf(1.3, rows) % 400],
        "remark": [f"note {k}" for k in random.integers(rows, size=rows)],
    }
    columns |= {f"answer {m}": np.where(random.random(rows) < 0.3, "yes", "no") for m in range(20)}
    pd.DataFrame(columns).to_csv(path := Path(folder, f"{rows:,} varied rows.csv"), index=False)
    return path


def wide_table(folder, columns):
    """Write 20,000 baskets, in which each of so many items lies twice."""
    random, baskets = np.random.default_rng(columns), [[] for _ in range(20_000)]
    for item, basket in enumerate(random.integers(len(baskets), size=2 * columns).tolist()):
        baskets[basket].append(str(item // 2))
    path = Path(folder, f"{columns:,} columns.dat")
    path.write_text("".join(" ".join(basket) + "\n" for basket in baskets), encoding="utf-8")
    return path


def small_to_large(folder):
    return [mixed_table(folder, rows) for rows in (300, 100_000, 1_000_000)]


def print_table(paths, cells):
    """Print a Markdown table with a row for each feature and a column for each file."""
    print("| feature |", " | ".join(path.stem for path in paths), "|\n| --- |" + " ---: |" * len(paths))
    for name, row in cells.items():
        print("|", name, "|", " | ".join(row), "|")


def generated() -> Iterator[Case]:
    yield Case("wide 150 × 1,500", crosses(150, 1500, 0.1))
    yield Case("dense 200 × 28", crosses(200, 28, 0.45))
    yield Case("tall ordinal 1,000,000 × 12", ordinal(1_000_000, 12, 0.9))
    yield Case("skewed baskets", baskets(30_000, 2000, 5))
    yield Case("numbers in 5 levels", measurements(2000, 8, 5))
    yield Case("text 0.998", text(7769, 3031, 0.998))
    yield Case("text 0.995", text(7769, 3031, 0.995))


def short_builds() -> Iterator[Case]:
    """Tables of 10,000 to 100,000 concepts, where starting threads and getting memory count."""
    yield Case("dense 200 × 28", crosses(200, 28, 0.45))
    yield Case("wide 100 × 600", crosses(100, 600, 0.1))
    yield Case("thin 2,000 × 40", crosses(2000, 40, 0.15))
    yield Case("8,000 skewed baskets", baskets(8000, 1000, 4))
    yield Case("600 rows in 5 levels", measurements(600, 7, 5))
    yield Case("text 0.998", text(7769, 3031, 0.998))


def from_file(argument: str) -> Iterator[Case]:
    """Read FILE, FILE:MIN_SUPPORT, or each file of a folder whose lattice has at most five million concepts."""
    name, _, support = argument.rpartition(":") if argument.rpartition(":")[2].isdigit() else (argument, "", "0")
    for path in sorted(Path(name).iterdir()) if Path(name).is_dir() else [Path(name)]:
        context = goscl.load(path)
        if path == Path(name) or goscl.estimate(context) <= 5e6:
            table = context.incidence
            matrix = sparse.csr_array(
                (np.ones(len(table.bits), bool), table.bits, table.starts), (table.height, table.width)
            )
            yield Case(path.stem + f" ≥ {support}" * (support != "0"), matrix, int(support))


def seconds(work) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start
