"""Time nested diagrams: the first split of a long table, one near the limit, and a refusal.

python benchmarks/nested.py
"""

import tempfile
from contextlib import suppress
from pathlib import Path
from time import process_time

import numpy as np

import goscl_gui as goscl

random = np.random.default_rng(0)
CASES = {
    "warm-up": ((20, 4), {"view": "nested"}),
    "first split, 200,000 × 30": ((200_000, 30), {"view": "nested"}),
    "first split, 1,000 × 5,000": ((1000, 5000), {"view": "nested"}),
    "2,048 nodes, 20,000 × 11": ((20_000, 11), {"outer": ["1", "2", "3", "4", "5"]}),
    "refusal, 200,000 × 30": ((200_000, 30), {"outer": ["1"]}),
}

with tempfile.TemporaryDirectory() as folder:
    for name, (shape, options) in CASES.items():
        context = goscl.Context.from_array(random.random(shape) < 0.5)
        start = process_time()
        with suppress(goscl.LimitError):
            goscl.draw(context, Path(folder, "nested.svg"), **options)
        print(f"{name:<30}{process_time() - start:6.2f} s of CPU")
