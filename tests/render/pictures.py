"""Names that are hard to export, and reading exports back."""

import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtGui import QImage

TEX_PACKAGES = (
    "standalone.cls",
    "tikz.sty",
    "lmodern.sty",
    "amssymb.sty",
    "iftex.sty",
    "booktabs.sty",
    "geometry.sty",
    "longtable.sty",
)
AWKWARD_NAMES = ["<b>R&D</b>", "50%_of{x}\\", 'say "hi" -- it\'s', "日本語", "Dvořák ^~#$", "two\nlines\x01"]
AS_WRITTEN = [*AWKWARD_NAMES[:-1], "two lines"]


def svg_texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).findall(".//{*}text")]


def pixels_of(path):
    """Return an image's rows of (red, green, blue)."""
    image = QImage(str(path)).convertToFormat(QImage.Format.Format_RGBA8888)
    with_alpha = np.frombuffer(image.bits(), np.uint8).reshape(image.height(), image.width(), 4)
    return with_alpha[..., :3].copy()


def skip_without_latex():
    if not (shutil.which("pdflatex") and shutil.which("kpsewhich")):
        pytest.skip("pdflatex is not installed")
    found = subprocess.run(["kpsewhich", *TEX_PACKAGES], capture_output=True, text=True, check=False).stdout
    if len(found.splitlines()) < len(TEX_PACKAGES):
        pytest.skip("a TeX package is not installed")
