"""Each form that the search is compiled to, wherever this processor can run it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from llvmlite.binding import get_host_cpu_features

from goscl_gui.kernels.search.close_by_one import Searcher
from tests.kernels.cramped_search import all_checksums

# The processor to compile for, the features that it needs, and the special instructions that it must get.
# No name stands for this very processor, whose code other tests have compiled already.
TARGETS = {
    "AVX-512": (None, "avx512f bmi2", ["vpcompressq", "pextq"]),
    "AVX2": ("haswell", "avx2 bmi2 fma", ["vperm", "pextq"]),
    "portable": ("generic", "", []),
}


@pytest.mark.parametrize("target", TARGETS)
def test_every_form_of_the_search_finds_the_same_nodes_within_its_memory(target):
    name, features, instructions = TARGETS[target]
    if not all(get_host_cpu_features().get(feature) for feature in features.split()):
        pytest.skip(f"this processor lacks {target}")
    enabled = ",".join(f"+{feature}" for feature in features.split())
    settings = {"NUMBA_CPU_NAME": name, "NUMBA_CPU_FEATURES": enabled} if name else {}
    script = [sys.executable, "-m", "tests.kernels.cramped_search"]
    report = json.loads(subprocess.check_output(script, cwd=Path(__file__).parents[2], env=os.environ | settings))
    assert report == {"instructions": instructions, "checksums": all_checksums(Searcher)}
