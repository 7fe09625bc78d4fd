"""Make the pictures of the README, the tutorial and the pages on diagrams, in docs/images.

    python benchmarks/screenshots.py

Set QT_QPA_PLATFORM=offscreen where there is no display.
"""

import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps
from PySide6.QtCore import Qt, QVariantAnimation
from PySide6.QtGui import QPalette
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel
from session import IMAGES, in_few_colours, save_picture, session

import goscl_gui as goscl
from goscl_gui.gui.focus.glide import MILLISECONDS

NUMBERS = """\
name,even,odd,prime,square,composite
one,,X,,X,
two,X,,X,,
three,,X,X,,
four,X,,,X,X
six,X,,,,X
"""
POINTER = [(0, 0), (0, 19), (5, 15), (8, 22), (11, 21), (8, 14), (14, 14)]
MARGIN = 16
ANIMATION_COLOURS = 63
# In milliseconds.
LOOKING, POINTING, GLIDING = 1600, 800, 100


def drawn(source, folder, **options):
    """Return a diagram as it is exported."""
    path = folder / "diagram.png"
    goscl.draw(goscl.load(source), path, **options)
    return Image.open(path).convert("RGB")


def trimmed(image):
    """Return an image without its white margins."""
    return image.crop(ImageOps.invert(image).getbbox())


def side_by_side(user, *titled_images):
    """Return the images in a row, each under its title."""
    width = sum(image.width + MARGIN for _, image in titled_images) + MARGIN
    height = max(image.height for _, image in titled_images)
    row = Image.new("RGB", (width, height + 3 * MARGIN), "white")
    left = MARGIN
    for title, image in titled_images:
        heading = user.image(QLabel(f"<h3>{title}</h3>", palette=QPalette(Qt.GlobalColor.white)))
        row.paste(heading, (left + (image.width - heading.width) // 2, MARGIN))
        row.paste(image, (left, 3 * MARGIN + (height - image.height) // 2))
        left += image.width + MARGIN
    return row


def frames_of_a_click(user, name):
    """Click a condition in the Focus view. Yield the frames that show this, each with its duration."""
    pane = user.find("Focus")
    point = pane.centre_of(next(spot for spot in pane.easel.painting.picture.spots if spot.name == name))
    QTest.mouseMove(pane, point)
    pointed = user.image()
    tip = pane.mapTo(user.window, point)
    ImageDraw.Draw(pointed).polygon([(tip.x() + x, tip.y() + y) for x, y in POINTER], "black", "white")
    yield pointed, POINTING

    QTest.mouseClick(pane, Qt.MouseButton.LeftButton, pos=point)
    user.wait()
    animation = pane.findChild(QVariantAnimation)
    animation.setCurrentTime(MILLISECONDS // 4)
    yield user.image(), GLIDING
    user.settle()
    yield user.image(), LOOKING


def save_animation(frames, name):
    first, *others = (in_few_colours(image, ANIMATION_COLOURS) for image, _ in frames)
    durations = [duration for _, duration in frames]
    first.save(IMAGES / f"{name}.gif", save_all=True, append_images=others, duration=durations, loop=0, optimize=True)


def readme(folder):
    with session(1020, 580) as user:
        user.open("sample:gym")
        user.choose("panel.concept")
        user.settle()
        frames = [(user.image(), LOOKING), *frames_of_a_click(user, "Visits = rarely")]
        frames += frames_of_a_click(user, "Contract = monthly")
        user.choose("tab.findings")
        user.settle()
        save_animation([*frames, (user.image(), 2 * LOOKING)], "walk")

    with session(820, 620) as user:
        user.open("sample:gym")
        user.choose("panel.concept")
        user.settle()
        user.store.focus_on(user.store.context.vocabulary.read(["Contract = monthly"]))
        user.settle()
        focus = "A large table, in Focus: who leaves a gym? (made-up data)", trimmed(user.image(user.find("Focus")))
        diagram = drawn("sample:instruments", folder, width=112, text_size=10, dpi=100)
        save_picture(side_by_side(user, focus, ("A small table, as a whole lattice", diagram)), "opening")


def spreadsheet_track():
    with session(1200, 700) as user:
        user.open("sample:gym")
        user.settle()
        user.store.focus_on(user.store.context.vocabulary.read(["Visits = rarely", "Contract = monthly"]))
        user.picture("focus")

        user.window.resize(1000, 440)
        user.choose("panel.concept")
        user.choose("tab.findings")
        user.picture("findings")

        user.choose("tab.table")
        user.settle()
        grid = user.window.focusWidget()
        grid.setCurrentIndex(grid.model().index(0, user.store.context.attributes.index("Distance km")))
        user.choose("table.scale")
        user.picture("scale", user.dialog())
        user.dialog().reject()


def context_track(folder):
    path = folder / "numbers.csv"
    path.write_text(NUMBERS, encoding="utf-8")
    with session(1200, 540) as user:
        user.open(path)
        user.settle()
        user.choose("beside")
        user.settle()
        user.store.select([user.store.context.concept(having=["composite"])])
        user.picture("numbers")


with tempfile.TemporaryDirectory() as scratch:
    readme(Path(scratch))
    spreadsheet_track()
    context_track(Path(scratch))
    cards = drawn("sample:gym", Path(scratch), view="findings", outcome="Left", objects="members", dpi=110)
    save_picture(cards, "cards")
