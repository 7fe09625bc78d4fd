"""Arrays that are cut from slabs."""

import pickle

import numpy as np

from goscl_gui.kernels.search.slabs import Slabs


def test_arrays_of_any_size_keep_their_own_items():
    random = np.random.default_rng(0)
    lengths = [0, 3, 40_000, 1, 0, 700_001, 5, 300_000, 77]
    originals = [random.integers(1 << 30, size=n, dtype=kind) for n in lengths for kind in (np.int32, np.int64)]
    copies = list(map(Slabs().copy, originals))
    for copy, original in zip(copies, originals, strict=True):
        assert copy.dtype == original.dtype
        assert copy.flags.aligned and copy.flags.c_contiguous
        assert np.array_equal(copy, original)


def test_a_small_array_holds_on_to_no_slab():
    assert Slabs().empty(100, np.int64).base is None


def test_no_slab_travels_to_a_worker():
    slabs = Slabs()
    slabs.empty(100_000, np.int64)
    assert len(pickle.dumps(slabs)) < 200
    assert len(pickle.loads(pickle.dumps(slabs)).empty(7, np.int32)) == 7
