from goscl_gui.gui.table_files.preview import ImportPreview


def test_data_is_replaced_and_appended_and_both_are_undone(user, tmp_path):
    (tmp_path / "old.csv").write_text("name,kind\nAda,dog\nBo,cat\nCy,dog\n")
    (tmp_path / "new.csv").write_text("name,kind,tame\nDi,dog,yes\nEd,eel,no\n")
    user.open(tmp_path / "old.csv")
    user.choose("data.append")
    user.name_file(tmp_path / "new.csv")
    assert user.store.context.objects == ("Ada", "Bo", "Cy", "Di", "Ed")
    assert "new data" in user.window.notices.shown
    user.choose("data.replace")
    user.name_file(tmp_path / "new.csv")
    assert user.store.context.objects == ("Di", "Ed")
    user.choose("undo")
    user.choose("undo")
    assert user.store.context.objects == ("Ada", "Bo", "Cy")


def test_a_file_that_does_not_fit_changes_nothing_and_can_be_read_in_another_way(user, tmp_path):
    (tmp_path / "other.csv").write_text("a,b\nx,1\ny,2\n")
    user.open("sample:panels")
    user.choose("data.replace")
    user.name_file(tmp_path / "other.csv")
    assert "none of this table's columns" in user.dialog().text()
    user.click("Import Options…")
    assert user.dialog(ImportPreview)
    user.click("Cancel")
    assert len(user.store.context.objects) == 5
