"""The report, and titles on exports."""

import json
import re
import shutil
import subprocess
from base64 import b64encode
from dataclasses import replace
from hashlib import sha256
from html import unescape
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest

import goscl_gui as goscl
from goscl_gui.api.document_pictures import draw_opened
from goscl_gui.document.document import Bookmark
from goscl_gui.document.names import name_of
from goscl_gui.document.open_document import open_source
from goscl_gui.document.reading_notes import with_notes
from goscl_gui.document.shown import context_of
from goscl_gui.render.export.page import Page
from goscl_gui.sources.read import ReadOptions

MARKUP = "</script><img src=x onerror=alert(1)> & $paper <!--"
BROWSER = shutil.which("chromium") or shutil.which("google-chrome")
CLICKING = """<script>
const named = start => [...document.querySelectorAll(".node")].find(node => node.ariaLabel.startsWith(start));
const node = named("deck = upper.");
node.dispatchEvent(new PointerEvent("pointermove", { clientX: 5, clientY: 5 }));
node.dispatchEvent(new MouseEvent("click", { bubbles: true }));
const lit = [...document.querySelectorAll("[data-lit]")].map(box => nodes[box.dataset.lit].details[0]);
document.body.textContent = JSON.stringify({ tip: tip.innerText, lit, images: document.images.length });
</script>"""


class Parsed(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags = []
        self.attributes = set()
        self.texts = []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes.update(dict(attributes))

    def handle_data(self, data):
        self.texts.append(data)


@pytest.fixture
def table(tmp_path):
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"deck": random.choice(["upper", "lower"], 900), "side": random.choice(["port", MARKUP], 900)})
    frame["meal"] = random.choice(["early", "late", "none at all"], 900)
    frame["saved"] = random.random(900) < 0.1 + (frame.deck == "upper") * (0.4 + 0.45 * (frame.side == MARKUP))
    frame.index = [f"Traveller {g}x" for g in range(900)]
    frame.to_csv(tmp_path / "ship.csv", index_label="name")
    return tmp_path / "ship.csv"


def test_a_report_has_its_parts_keeps_text_as_text_and_loads_nothing(table, tmp_path):
    opened = open_source(table, ReadOptions())
    upper = context_of(opened.document).concept(having="deck=upper")
    document = replace(opened.document, bookmarks=(Bookmark(f"title {MARKUP}", name_of(upper), f"note {MARKUP}"),))
    opened = replace(opened, document=with_notes(document, ["Skipped the row “Traveller 3x”, below “deck”."]))
    path = tmp_path / "report.html"
    sheet = draw_opened(opened, path, Page(), view="findings", outcome="saved", title=MARKUP, objects="<i>s")

    page = Parsed(path)
    assert page.tags.count("script") == 2
    assert not {"img", "i", "link", "iframe"} & set(page.tags)
    assert not {"src", "href", "onerror"} & page.attributes
    assert page.texts.count(MARKUP) == 2
    assert len(sheet.report.findings) >= 3
    sentences = [finding.sentence for finding in sheet.report.findings]
    reading = ["ship.csv has 900 <i>s and 4 columns.", "the outcome"]
    reading.append(" ".join(["Noted on reading:", *document.reading_notes, "Skipped the row “…”, below “deck”."]))
    assert {*sentences, *reading, f"title {MARKUP}", f"note {MARKUP}"} <= set(page.texts)
    assert "Traveller" not in path.read_text("utf-8")


def test_objects_are_named_only_if_asked(table, tmp_path, command):
    path = tmp_path / "report.html"
    assert command("draw", table, "--outcome", "saved", "--view", "findings", "--names", "-o", path)[0] == 0
    first = goscl.findings(goscl.load(table), "saved")[0]
    assert ", ".join(first.concept.extent) in Parsed(path).texts


def test_categories_that_may_be_names_are_only_counted(tmp_path):
    frame = pd.DataFrame({"who": ["Ann", "Bob", "Cy", "Ann"], "flies": [True, False, True, True]})
    context = goscl.Context.from_frame(frame, {"columns": {"who": {"kind": "nominal"}}})
    goscl.draw(context, tmp_path / "report.html", view="findings", outcome="flies")
    text = (tmp_path / "report.html").read_text("utf-8")
    assert "Nothing stands out." in text
    assert "3 values" in text
    assert "Bob" not in text


@pytest.mark.skipif(BROWSER is None, reason="needs Chromium")
def test_in_a_browser_a_node_tells_its_details_and_lights_up_all_above_and_below(table, tmp_path, command):
    path = tmp_path / "report.html"
    assert command("findings", table, "--outcome", "saved", "--objects", "guests", "-o", path)[0] == 0
    # The page's own script must still match its hash.
    digest = b64encode(sha256(CLICKING.removeprefix("<script>").removesuffix("</script>").encode()).digest()).decode()
    text = path.read_text("utf-8").replace("script-src ", f"script-src 'sha256-{digest}' ")
    path.write_text(text.replace("</body>", f"{CLICKING}</body>"), "utf-8")
    options = [
        "--headless",
        "--no-sandbox",
        "--disable-background-networking",
        f"--user-data-dir={tmp_path / 'profile'}",
    ]
    dumped = subprocess.run([BROWSER, *options, "--dump-dom", path.as_uri()], capture_output=True, encoding="utf-8")

    seen = json.loads(unescape(re.search("<body>(.*)</body>", dumped.stdout, re.DOTALL)[1]))
    assert seen["images"] == 0
    assert re.match(r"deck = upper\n\d+ guests \(\d+%\)\nShare with saved: \d+%", seen["tip"])
    assert {frozenset(name.split(" and ")) for name in seen["lit"]} == {
        frozenset(["All guests"]),
        frozenset(["deck = upper"]),
        frozenset(["deck = upper", f"side = {MARKUP}"]),
    }


@pytest.mark.parametrize("view", ["all", "stable", "focus"])
def test_a_title_stands_above_any_picture(view, tmp_path, command):
    def drawn(*options):
        assert command("draw", "sample:panels", "--view", view, *options, "-o", tmp_path / "panels.json")[0] == 0
        return json.loads((tmp_path / "panels.json").read_text("utf-8"))

    plain = drawn()
    titled = drawn("--title", "R&D")
    grown = titled["height"] - plain["height"]
    assert titled["title"] == "R&D"
    assert grown > 20
    assert [node["y"] - grown for node in titled["nodes"]] == pytest.approx([node["y"] for node in plain["nodes"]])
    goscl.draw(goscl.load("sample:panels"), tmp_path / "panels.svg", view=view, title="R&D")
    assert ">R&amp;D</text>" in (tmp_path / "panels.svg").read_text("utf-8")
