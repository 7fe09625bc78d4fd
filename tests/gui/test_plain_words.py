"""The window as someone meets it who came with a spreadsheet."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from goscl_gui.analysis.implications.bases import read_confidence
from goscl_gui.analysis.outcomes.typed import read_target
from goscl_gui.building.options import read_support
from goscl_gui.diagram.geometry import boxes_at, overlap
from goscl_gui.document.edits.appearance import with_words
from goscl_gui.document.edits.outcome import with_typed_outcome
from goscl_gui.errors import InputError
from goscl_gui.gui.widgets.glossary import gloss
from goscl_gui.model.scales.number import Number
from goscl_gui.model.table import Column, Table
from goscl_gui.render.screen.controls import active_controls
from tests.gui.lists import lists_in, right_click, unexplained_headers


def retype(user, name, text):
    field = user.find(name)
    field.setFocus()
    field.selectAll()
    user.qtbot.keyClicks(field, text)
    return field


def coded():
    columns = [Column.from_cells(id, name, ["1", "7", "7"], Number((7.0,))) for id, name in enumerate(("type", "legs"))]
    return Table(np.arange(3, dtype=np.int32), tuple(columns))


@pytest.mark.parametrize(
    ("typed", "count"), [("0.28", 560), (0.07, 140), ("0,28", 560), ("28 %", 560), ("1,200", 1200), ("1", 1), (1.0, 1)]
)
def test_a_support_is_a_count_or_a_share(typed, count):
    assert read_support(typed, 2000) == count


@pytest.mark.parametrize("typed", ["1.5", "-0.2", "inf", "5%%"])
def test_what_is_neither_is_refused(typed):
    with pytest.raises(InputError, match="no minimum support"):
        read_support(typed, 2000)


def test_a_confidence_needs_no_percent_sign():
    assert {read_confidence(typed) for typed in (70, "70", "70 %", "0,7", 0.7)} == {0.7}


def test_known_is_explained_where_it_is_a_condition():
    assert "not missing" in gloss("Sex = female, Cabin known")
    assert not gloss("unknown = 3")


def test_every_list_explains_its_headers_has_a_menu_and_uses_the_noun(user):
    user.open("sample:solar-system")
    user.store.edit("Words", lambda document: with_typed_outcome(document, "radius km"))
    user.wait()
    user.choose("show.all")
    user.store.go_to(user.store.shown.diagram.concepts[1])
    user.store.edit("Words", lambda document: with_words(document, "", "worlds"))
    user.wait()
    labels = [label.text() for label in user.window.findChildren(QLabel) if label.isVisible()]
    assert any(f"of {len(user.store.context.objects)} worlds" in text for text in labels)
    assert not [text for text in labels if "object" in text]

    seen = set()
    for id in [id for id in user.window.commands.specs if id.startswith("tab.")] + ["feedback", "structure"]:
        user.choose(id)
        assert not unexplained_headers(user.window)
        for view in set(lists_in(user.window.workspace)) - seen:
            seen.add(view)
            menu = right_click(view)
            assert menu, (view, view.parent())
            menu.close()
    assert {"Concepts", "Rules", "Table", "Similar objects"} <= {view.accessibleName() for view in seen}
    user.choose("tab.concepts")
    assert user.find("Concepts").model().headerData(0, Qt.Orientation.Horizontal) == "Worlds"


def test_the_icebergs_box_takes_a_share(user):
    user.open("sample:panels")
    user.choose("show.iceberg")
    for typed, support in (("0.6", 3), ("40%", 2), ("0", 0)):
        user.press("Return", retype(user, "Minimum support", typed))
        user.wait(lambda support=support: (user.store.document.view.min_support or 0) == support)


def test_a_dialog_opens_as_it_was_accepted_and_not_as_it_was_cancelled(user):
    user.choose("generate")
    retype(user, "Objects", "12")
    user.press("Return", retype(user, "Sparseness", "70"))
    assert user.store.document.table.height == 12
    user.choose("generate")
    retype(user, "Objects", "13")
    user.click("Cancel")
    user.choose("generate")
    assert (user.find("Objects").value(), user.find("Sparseness").value()) == (12, 0.7)


def test_codes_are_categories_and_any_few_numbers_can_be(user):
    table = coded()
    texts = ("type", "type as numbers", "legs", "legs as categories")
    assert [read_target(table, text).kind for text in texts] == ["categories", "mean", "mean", "categories"]
    user.open(table)
    user.store.edit("Outcome", lambda document: with_typed_outcome(document, "legs"))
    user.wait()
    user.choose("outcome.categories")
    assert user.store.shown.outcome.overall.text() == "67% 7"


def test_no_handle_covers_a_label(user):
    user.open("sample:quadrilaterals")
    canvas = user.window.tabs.widget(0)
    user.wait(lambda: canvas.frame is not None and canvas.frame.scene.labels)
    frame = canvas.frame
    labels = boxes_at(frame.figure.points[frame.scene.label_nodes], frame.figure.scale * frame.scene.label_boxes)
    for node in range(len(frame.scene.diagram)):
        for each in active_controls(frame, [node]):
            assert not overlap(labels, np.array([each.x, each.y, each.x + each.width, each.y + each.height])).any()
