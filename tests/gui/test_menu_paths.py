"""Every menu path that the manual gives, such as File > Open, is in the window's menus."""

import re

from tests.test_docs import PAGES


def entries(menu):
    return {re.sub("[&…]", "", action.text()): action.menu() for action in menu.actions() if action.text()}


def leads_somewhere(menu, text):
    """Tell whether a text starts with an entry of the menu, and any path that goes on from there is right too."""
    for name, submenu in entries(menu).items():
        if submenu is not None and text.startswith(f"{name} > "):
            return leads_somewhere(submenu, text.removeprefix(f"{name} > "))
    return any(re.match(rf"{re.escape(name)}\b", text) for name in entries(menu))


def test_the_menu_paths_of_the_manual_exist(window):
    bar = window.menuBar()
    path = re.compile(rf"(?<!> )\b(?=((?:{'|'.join(entries(bar))}) > .{{0,80}}))")
    manual = " ".join(" ".join(page.read_text("utf-8").replace("*", "").split()) for page in PAGES)
    paths = path.findall(manual)
    assert len(paths) > 30
    assert [text for text in paths if not leads_somewhere(bar, text)] == []
    assert not re.findall(r".{20}[›▸].{20}", manual), "paths are written with >"
