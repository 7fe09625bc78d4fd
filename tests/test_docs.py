"""The examples in the README and the docs run, a page at a time and in order, from an empty folder."""

import re
import shlex
from pathlib import Path

import pytest

import goscl_gui as goscl

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(python|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", [p for p in PAGES if BLOCK.search(p.read_text("utf-8"))], ids=lambda page: page.name)
def test_the_examples_run(page, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, text in BLOCK.findall(page.read_text("utf-8")):
        if language == "python":
            exec(compile(text, page.name, "exec"), names)
        for line in re.findall(r"^\$ goscl (.*)", text, re.MULTILINE):
            status, _, message = command(*shlex.split(line, comments=True))
            assert status == 0, f"goscl {line}: {message}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_the_links_to_sections_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", page.read_text("utf-8"))
    assert [anchor for file, anchor in links if anchor not in anchors_of(page.parent / (file or page.name))] == []


def test_every_picture_is_used():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    assert [image.name for image in (ROOT / "docs/images").iterdir() if f"images/{image.name}" not in manual] == []


def test_the_page_on_python_has_every_name():
    page = (ROOT / "docs/python.md").read_text("utf-8")
    assert [name for name in goscl.__all__ if not re.search(rf"`(goscl\.)?{name}\b", page)] == []
