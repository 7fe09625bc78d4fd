"""Finding the folders of data that ship with the package."""

from pathlib import Path
from typing import Literal


def bundled(name: Literal["resources", "sample_data"]) -> Path:
    """Return a shipped folder. It lies inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name
