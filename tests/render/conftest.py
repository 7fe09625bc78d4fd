import json

import numpy as np
import pytest

import goscl_gui as goscl
from tests.diagram.examples import crosses
from tests.render.pictures import AWKWARD_NAMES


@pytest.fixture
def awkward():
    """A context in which each awkward name is an object and an attribute."""
    return crosses(np.eye(len(AWKWARD_NAMES)), AWKWARD_NAMES, AWKWARD_NAMES)


@pytest.fixture
def drawn(qapp, tmp_path):
    """Draw to a file with some suffix. Return its path or, for JSON, its content."""

    def draw(source, suffix, **options):
        path = tmp_path / f"diagram{suffix}"
        goscl.draw(source, path, **options)
        return json.loads(path.read_text(encoding="utf-8")) if suffix == ".json" else path

    return draw
