"""The size of text and the empty bottom, as the window offers them."""

import numpy as np
from PySide6.QtWidgets import QDoubleSpinBox, QLabel, QSpinBox


def test_the_export_dialog_keeps_the_size_of_text_at_any_width(user):
    user.open("sample:panels")
    user.choose("export.diagram")
    user.find("Text size", QDoubleSpinBox).setValue(9)
    for width in (70, 160):
        user.find("Width", QSpinBox).setValue(width)
        user.wait()
        size = user.find("Size", QLabel).text()
        assert size.startswith(f"{width} × ")
        assert "text of 9.0 pt" in size


def test_the_empty_bottom_goes_and_comes_back_while_the_other_nodes_stay(user):
    user.open("sample:panels")
    before = user.store.shown.positions
    user.choose("empty.bottom")
    assert user.store.caption == "All concepts that have objects: 10"
    np.testing.assert_array_equal(user.store.shown.positions, before[:-1])
    user.choose("layout.again")
    assert len(user.store.shown.diagram) == 10
    user.choose("empty.bottom")
    assert user.store.caption == "All 11 concepts"
    np.testing.assert_array_equal(user.store.shown.positions[:-1], before[:-1])
