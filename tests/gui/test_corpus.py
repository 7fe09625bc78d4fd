import shutil

from tests.sources.test_text import random_documents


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
    assert len(user.store.shown.diagram.concepts) > 1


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
