"""Could chance have made a group stand out? Tests that hold for small groups, rare outcomes and long tails.

All are permutation tests: they ask how often as many objects, drawn at random, would have so high a sum.
"""

from collections.abc import Sequence
from math import comb, lgamma, log, sqrt
from statistics import NormalDist

import numpy as np

from goscl_gui.arrays import Flags, Floats

RISK = 0.05
"""The most that the chance of any finding may be, in a table whose outcome has nothing to do with its columns."""

_MOST_NEWTON_STEPS = 40
_SETTLED = 1e-3
_PEAK = 0.47
"""A sum of independent coins, with standard deviation σ, takes no value with a chance above this over σ."""
_MOMENTS = 60
_LEAST_LEVEL = 1e-300


def levels(conditions: int, depth: int, searches: int) -> list[float]:
    """Return the chance that a group of 1, 2, … `depth` conditions must stay under.

    The risk is shared out evenly among the searches, then among the lengths, then among all descriptions of a length.
    So a single condition is not held to the standard of the millions of longer descriptions.

    >>> levels(conditions=5, depth=2, searches=1)
    [0.005, 0.0025]
    """
    descriptions = 1
    found = []
    for length in range(1, depth + 1):
        descriptions = max(descriptions, comb(conditions, length))
        found.append(max(RISK / (searches * depth * descriptions), _LEAST_LEVEL))
    return found


def deviations(level: float) -> float:
    """Return by how many standard deviations a normal variable exceeds its mean with this chance.

    >>> round(deviations(0.025), 2)
    1.96
    """
    return -NormalDist().inv_cdf(level)


def is_unlikely(values: Floats, inside: Flags, level: float) -> bool:
    """Tell whether the chance is at most `level` that as many values, drawn at random, have the sum of those inside."""
    if inside.all() or not inside.any() or values[inside].mean() <= values.mean():
        return False
    high = values == values.max()
    if np.all(high | (values == values.min())):
        return _log_fisher(len(values), int(high.sum()), int(inside.sum()), int((high & inside).sum())) <= log(level)
    return _log_chernoff((values - values.mean()) / values.std(), inside, log(level)) <= log(level)


def log_comb(total: int, chosen: int) -> float:
    """Return the logarithm of a binomial coefficient."""
    return lgamma(total + 1) - lgamma(chosen + 1) - lgamma(total - chosen + 1)


def _log_fisher(total: int, marked: int, drawn: int, hits: int) -> float:
    """Return the logarithm of the chance of `hits` or more, which is above the mean: Fisher's exact test."""
    exactly = log_comb(marked, hits) + log_comb(total - marked, drawn - hits) - log_comb(total, drawn)
    k = np.arange(hits, min(marked, drawn), dtype=np.float64)
    ratios = (marked - k) * (drawn - k) / ((k + 1) * (total - marked - drawn + k + 1))
    return exactly + log(1 + np.cumprod(ratios).sum())


def _log_chernoff(values: Floats, inside: Flags, enough: float) -> float:
    """Bound the logarithm of the chance from above, and stop improving the bound once it is down to `enough`.

    Toss a coin for each value v, with log-odds a + b v, where b ≥ 0. Every draw of n values whose sum is S or more
    then has a chance of at least exp(−loss), where loss = Σ log(1 + exp(a + b v)) − a n − b S. So there are at most
    exp(loss) times P(n coins come up) such draws. That holds for any a and b; Newton's method finds good ones.
    """
    size = int(inside.sum())
    terms = np.stack((np.ones(len(values)), values))
    observed = np.array((size, values[inside].sum()))
    log_draws = log_comb(len(values), size)

    weights = np.array((log(size / (len(values) - size)), 0.0))
    step = np.zeros(2)
    loss = np.inf
    bound = 0.0
    for _ in range(_MOST_NEWTON_STEPS):
        tried = weights + step
        odds = tried @ terms
        softened = np.logaddexp(0, odds)
        tried_loss = softened.sum() - tried @ observed
        _, slope = tried
        if slope < 0 or tried_loss > loss:
            step /= 2
            continue
        chances = np.exp(odds - softened)
        variances = chances * (1 - chances)
        peak = _PEAK / max(sqrt(variances.sum()), _PEAK)
        bound = min(bound, tried_loss + log(peak) - log_draws)
        if bound <= enough or loss - tried_loss < _SETTLED:
            break
        weights = tried
        loss = tried_loss
        step = np.linalg.lstsq((terms * variances) @ terms.T, observed - terms @ chances)[0]
    return bound


def is_commoner_than_chance(size: int, height: int, supports: Sequence[int], level: float) -> bool:
    """Tell whether `size` of `height` objects are too many to lie in all of some sets that are drawn at random.

    `supports` are the sizes of those. If X objects do, then P(X ≥ size) ≤ E C(X, r) / C(size, r) for any r, and
    E C(X, r) is C(height, r) times the chance that r given objects all do.
    """
    tried = np.unique(np.geomspace(1, size, _MOMENTS).round().astype(int)).tolist()
    for r in tried:
        log_tuples = log_comb(height, r)
        log_moment = log_tuples + sum(log_comb(support, r) - log_tuples for support in supports)
        if log_moment - log_comb(size, r) <= log(max(level, _LEAST_LEVEL)):
            return True
    return False
