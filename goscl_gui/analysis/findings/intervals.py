"""The 95% confidence interval of a rate or a mean."""

from math import sqrt

import numpy as np

from goscl_gui.analysis.findings.chance import deviations
from goscl_gui.arrays import Floats

_TAIL = 0.025


def rate_interval(rate: float, size: int) -> tuple[float, float]:
    """Return Wilson's interval.

    >>> [round(end, 2) for end in rate_interval(91 / 94, 94)]
    [0.91, 0.99]
    """
    pull = deviations(_TAIL) ** 2 / size
    centre = (rate + pull / 2) / (1 + pull)
    reach = sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return 0.0 if rate == 0 else centre - reach, 1.0 if rate == 1 else centre + reach


def mean_interval(values: Floats) -> tuple[float, float]:
    """Return Student's interval. That of equal values is the value.

    >>> [round(end, 2) for end in mean_interval(np.array([1.0, 2, 3]))]
    [-0.48, 4.48]
    """
    from scipy.special import stdtrit

    mean = float(values.mean())
    if (span := np.ptp(values)) == 0:
        return mean, mean
    reach = float(stdtrit(len(values) - 1, 1 - _TAIL) * span * (values / span).std(ddof=1) / sqrt(len(values)))
    return mean - reach, mean + reach
