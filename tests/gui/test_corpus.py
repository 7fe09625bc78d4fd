import shutil

from goscl_gui.gui.lists.rows import RowsView
from tests.sources.test_text import random_documents, write_folder


def test_an_archive_goes_through_the_dialog_to_a_diagram(user, tmp_path):
    archive = shutil.make_archive(tmp_path / "news", "zip", random_documents(tmp_path / "in"))
    user.choose("import.documents")
    assert not user.find("Import").isEnabled()
    user.click("Archive…")
    user.name_file(archive)
    for name, text in (("Terms", "50"), ("Sparseness", "0.9"), ("Values", "3")):
        user.find(name).selectAll()
        user.qtbot.keyClicks(user.find(name), text)
    user.wait()
    assert "60 documents × 50 terms at sparseness 0.9" in user.find("Result").text()
    assert len(user.find("Histogram of weights").cuts) == 2
    assert not user.dialog().grab().isNull()
    user.press("Return", user.find("Values"))
    context = user.store.context
    assert (user.store.title, len(context.objects), len(context.attributes)) == ("news.zip", 60, 50)
    assert 295 <= context.crosses <= 300
    assert user.store.shown.focus is not None


def test_a_folder_without_text_is_explained_and_the_open_table_stays(user, tmp_path):
    user.open("sample:panels")
    (tmp_path / "nothing").mkdir()
    user.choose("import.documents")
    user.click("Folder…")
    user.name_file(tmp_path / "nothing")
    assert "holds no text files" in user.find("Result").text()
    assert not user.find("Import").isEnabled()
    user.click("Cancel")
    assert len(user.store.context.objects) == 5


def marked_words(reader):
    blocks = (reader.document().findBlockByNumber(number) for number in range(reader.blockCount()))
    spans = ((block.text(), span) for block in blocks for span in block.textFormats() if span.format.font().bold())
    return [text[span.start : span.start + span.length] for text, span in spans]


def test_documents_show_their_titles_and_a_click_shows_the_text_with_the_terms_marked(user, tmp_path):
    stories = {"1.txt": "<b>Kaffee</b>\nDie Preise für Kaffee", "2.txt": "Ernte\nDer Preis", "3.txt": "Öl\nKein Öl"}
    user.choose("import.documents")
    user.pick("Language", "German")
    assert " die " in user.find("Stop words").toPlainText()
    user.click("Folder…")
    user.name_file(write_folder(tmp_path / "in", stories))
    user.click("Import")
    assert set(user.store.context.attributes) == {"kaffee", "preis", "ernte", "öl"}

    user.store.go_to(user.store.context.concept(having=["preis>=1"]))
    user.wait()
    user.find("Pages of the concept").setCurrentIndex(1)
    user.wait()
    objects = user.find("Objects", RowsView)
    assert [objects.rows.cell(0, column) for column in range(3)] == ["<b>Kaffee</b>", "Die Preise für Kaffee", "1.txt"]
    assert objects.isColumnHidden(1)
    assert objects.rowHeight(0) > 2 * objects.fontMetrics().height()
    user.click_row(objects, 0)
    assert user.find("Objects: text").toPlainText() == stories["1.txt"]
    assert marked_words(user.find("Objects: text")) == ["Preise"]

    user.choose("feedback")
    assert user.find("Similar objects").rows.cell(0, 1) == "Ernte"
    assert marked_words(user.find("Text of the similar document")) == ["Preis"]
