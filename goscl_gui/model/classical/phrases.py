"""Wording conditions one by one, as the columns of a cross table."""

import numpy as np

from goscl_gui.cancellation import checkpoint
from goscl_gui.kernels.context.incidence import Indices
from goscl_gui.model.vocabulary import Vocabulary


def bit_phrases(words: Vocabulary, bits: Indices | None = None) -> list[str]:
    """Return a phrase for each of these bits, or for each bit there is, even if another implies it."""
    checkpoint()
    wanted = np.arange(words.offsets[-1]) if bits is None else bits
    return [words.phrase(words.condition(bit)) for bit in wanted.tolist()]
