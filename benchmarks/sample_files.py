"""Make the made-up gym sample, and the picture of each sample for the start page.

python benchmarks/sample_files.py
"""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from goscl_gui.api.document_pictures import draw_opened
from goscl_gui.document.open_document import open_source
from goscl_gui.render.export.page import Page
from goscl_gui.sources.read import GUESS_ALL
from goscl_gui.sources.samples import SAMPLES, sample_named

MEMBERS = 600
PICTURE_SIZE = 440, 220
PATHS = {"gym": ["Contract = monthly"]}


def gym_members():
    """Members leave if they can and seldom come, or if they live far off and came alone. Classes make them stay."""
    random = np.random.default_rng(4)
    age = random.integers(18, 71, MEMBERS)
    monthly = random.random(MEMBERS) < np.where(age < 30, 0.7, 0.45)
    distance = np.maximum(random.gamma(2.2, 2.4, MEMBERS).round(), 1).astype(int)
    friend = random.random(MEMBERS) < 0.4
    keenness = random.normal(size=MEMBERS) - distance / 12 + 0.4 * friend
    visits = np.digitize(keenness, [-0.7, 0.3])
    classes = random.random(MEMBERS) < 0.2 + 0.15 * visits
    chance = 0.12 + 0.62 * (monthly & (visits == 0)) + 0.45 * ((distance >= 8) & ~friend) - 0.11 * classes
    return pd.DataFrame(
        {
            "Age": age,
            "Contract": np.where(monthly, "monthly", "yearly"),
            "Visits": np.array(["rarely", "sometimes", "often"])[visits],
            "Distance km": distance,
            "Time of day": random.choice(["morning", "midday", "evening"], MEMBERS, p=[0.3, 0.2, 0.5]),
            "Classes": np.where(classes, "yes", "no"),
            "Joined": np.where(friend, "with a friend", "alone"),
            "Left": np.where(random.random(MEMBERS) < chance, "yes", "no"),
        }
    )


def make_picture(sample, theme):
    opened = open_source(sample.source, GUESS_ALL)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "picture.png")
        draw_opened(opened, path, Page(), theme, having=PATHS.get(sample.name), labels="reduced")
        image = QImage(str(path))
    fitted = image.scaled(*PICTURE_SIZE, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)
    target = sample.picture(theme == "dark")
    target.parent.mkdir(exist_ok=True)
    fitted.convertToFormat(QImage.Format.Format_RGB888).save(str(target), quality=0)


if __name__ == "__main__":
    gym_members().to_csv(sample_named("gym").path, index=False, lineterminator="\n")
    for sample in SAMPLES:
        for theme in ("light", "dark"):
            make_picture(sample, theme)
