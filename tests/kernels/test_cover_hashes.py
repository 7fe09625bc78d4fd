import numpy as np
import pytest

from goscl_gui.kernels.search.cover_hashes import empty_index, index_hashes, resolve_covers
from tests.kernels.sentinels import sentinels


@pytest.mark.parametrize("upper_half", [0, -1], ids=["the first bucket", "the last bucket"])
def test_concepts_are_found_when_all_want_one_bucket(upper_half):
    # The first hash has the tag of a free slot.
    hashes = (upper_half << 40) + np.arange(50)
    index = empty_index(len(hashes))
    lowers = np.random.default_rng(0).permutation(len(hashes))
    edges = np.empty((len(lowers), 2), np.int32)
    with sentinels():
        assert index_hashes(index, hashes, 0)
        resolve_covers(index, np.array([20, 0, 30], np.int32), hashes[lowers], 7, edges)
    assert edges.T.tolist() == [[7] * 20 + [9] * 30, lowers.tolist()]


def test_two_hashes_that_meet_with_one_tag_are_a_clash():
    hashes = np.append(np.arange(1, 20), 3 + (1 << 35))
    assert not index_hashes(empty_index(len(hashes)), hashes, 0)
