import numpy as np
import pytest

import goscl_gui as goscl
from goscl_gui.analysis.listings.concepts import concept_listing
from goscl_gui.model import concept_numbers


@pytest.mark.parametrize("most", [100, 20])
def test_a_list_gives_the_numbers_of_the_diagram_as_far_as_the_limit(monkeypatch, most):
    monkeypatch.setattr(concept_numbers, "MOST_NUMBERED", most)
    lattice = goscl.build(goscl.load("sample:solar-system"))
    ranked = sorted(lattice, key=lambda concept: (-concept.support, concept.bits.tolist()))
    too_small = ranked[most].support if most < len(ranked) else -1
    listing = concept_listing(lattice, np.arange(len(lattice), dtype=np.int32)[::-2], None)
    for row in listing.rows:
        cells = dict(zip(listing.header, row, strict=True))
        concept = lattice[cells["concept"]]
        assert cells["number in diagram"] == (ranked.index(concept) + 1 if concept.support > too_small else None)
