"""Names that are hard to export, and reading exports back."""

from xml.etree import ElementTree

import numpy as np
from PySide6.QtGui import QImage

AWKWARD_NAMES = ["<b>R&D</b>", "50%_of{x}\\", 'say "hi" -- it\'s', "日本語", "Dvořák ^~#$", "two\nlines\x01"]
AS_WRITTEN = [*AWKWARD_NAMES[:-1], "two lines"]


def svg_texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).findall(".//{*}text")]


def pixels_of(path):
    """Return an image's rows of (red, green, blue)."""
    image = QImage(str(path)).convertToFormat(QImage.Format.Format_RGBA8888)
    with_alpha = np.frombuffer(image.bits(), np.uint8).reshape(image.height(), image.width(), 4)
    return with_alpha[..., :3].copy()
