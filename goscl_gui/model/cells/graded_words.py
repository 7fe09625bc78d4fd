"""English words whose order everybody knows: agreement, frequency, size, quality, months and the like."""

import re
from collections.abc import Sequence

_LADDERS = (
    "never, almost never|hardly ever|very rarely, rarely|seldom, occasionally, sometimes, about half the time, "
    "regularly, often|frequently, very often|very frequently, usually|most of the time|mostly, almost always, "
    "always|all the time|all of the time",
    "never, less often, yearly|annually|once a year, a few times a year, quarterly, less than once a month, "
    "monthly|once a month, a few times a month|several times a month, fortnightly, less than once a week, "
    "weekly|once a week, a few times a week|several times a week, daily|every day|once a day, "
    "several times a day, hourly",
    "terrible|awful, very poor|very bad, poor|bad, unacc|unacceptable, below average, fair, "
    "acc|acceptable|adequate|average|ok|okay|neutral|satisfactory, above average, good, very good|vgood, great, "
    "excellent, outstanding",
    "xxs, xs|extra small|x small, tiny, s|small, m|med|medium, l|large|big, xl|extra large|x large, huge, xxl|2xl, "
    "xxxl|3xl",
    "none|no, very low|vlow, low, medium low, med|medium|mid|middle|moderate|normal|average, medium high, high, "
    "very high|vhigh, urgent, critical|extreme",
    "none|absent, minimal|trivial, mild|minor|slight, moderate, severe|major|serious, very severe, critical|extreme",
    "not at all|none, a little|slightly, somewhat|some, moderately, quite a bit|quite, very|a lot|very much, "
    "extremely|a great deal",
    "definitely not, probably not, might or might not|possibly|maybe, probably|probably yes, definitely|definitely yes",
    "freezing, cold, cool, mild, warm, hot",
    "novice, beginner|basic, intermediate, advanced, expert",
    "first|1st, second|2nd, third|3rd, fourth|4th, fifth|5th",
    "january|jan, february|feb, march|mar, april|apr, may, june|jun, july|jul, august|aug, september|sep|sept, "
    "october|oct, november|nov, december|dec",
    "monday|mon, tuesday|tue|tues, wednesday|wed, thursday|thu|thur|thurs, friday|fri, saturday|sat, sunday|sun",
)
"""Each lists its steps from the lowest, with bars between the spellings of one step."""
_RANKS_ON_LADDERS: list[dict[str, float]] = [
    {word: rank for rank, step in enumerate(ladder.split(", ")) for word in step.split("|")} for ladder in _LADDERS
]

_STRENGTHS = {
    "not at all": -5,
    "not": -3,
    "not very": -2,
    "not so": -2,
    "slightly": 1,
    "a little": 1,
    "somewhat": 1.5,
    "mildly": 1.5,
    "tend to": 1.5,
    "partly": 1.5,
    "moderately": 2,
    "fairly": 2,
    "rather": 2,
    "mostly": 2.5,
    "": 3,
    "quite": 3.5,
    "very": 4,
    "strongly": 4,
    "highly": 4,
    "much": 4,
    "extremely": 5,
    "completely": 5,
    "totally": 5,
}
"""How far a word such as "very" takes an adjective from the middle."""
_STRENGTH = "|".join(sorted(filter(None, _STRENGTHS), key=len, reverse=True))
_GRADED = re.compile(rf"(?:(?P<before>{_STRENGTH}) )?(?P<adjective>[a-z]+)(?: (?P<after>{_STRENGTH}))?")
_MIDDLE = re.compile(
    r"neutral|neither.*|undecided|unsure|not sure|medium|med|mid|middle|moderate|average|normal|(?:about the )?same"
)
_OPPOSITE_OF = {
    "low": "high",
    "small": "large",
    "short": "long",
    "light": "heavy",
    "slow": "fast",
    "weak": "strong",
    "young": "old",
    "thin": "thick",
    "cheap": "expensive",
    "bad": "good",
    "poor": "good",
    "worse": "better",
    "negative": "positive",
    "easy": "difficult",
    "oppose": "support",
    "sad": "happy",
}
_SYNONYMS = {"big": "large", "tall": "long", "hard": "difficult"}
_NEGATIONS = ("dis", "un", "in", "im", "ir")
_OPINIONS = frozenset({"agree", "satisfied", "likely", "important", "approve", "like", "comfortable"})
_FEWEST_ABBREVIATIONS = 3
"""Two letters such as S and M are as likely single and married."""
_LONGEST_ABBREVIATION = 2


def order_words(values: Sequence[str]) -> list[str] | None:
    """Put cells in order if they are all steps of one well-known ladder, or grades of one adjective.

    >>> order_words(["Often", "Never", "Sometimes"]), order_words(["red", "small"])
    (['Never', 'Sometimes', 'Often'], None)
    >>> order_words(["Very useful", "Not at all useful", "Slightly useful"])
    ['Not at all useful', 'Slightly useful', 'Very useful']
    """
    words = list(map(_plain, values))
    if len(words) < _FEWEST_ABBREVIATIONS and all(len(word) <= _LONGEST_ABBREVIATION for word in words):
        return None
    for ranks in (*_RANKS_ON_LADDERS, _grades_of_one_adjective(words)):
        if all(word in ranks for word in words) and len({ranks[word] for word in words}) == len(words):
            return sorted(values, key=lambda cell: ranks[_plain(cell)])
    return None


def likely_ranks(values: Sequence[str]) -> dict[str, float]:
    """Rank as many of some cells as one ladder holds."""
    ranks = max(_RANKS_ON_LADDERS, key=lambda ranks: sum(_plain(cell) in ranks for cell in values))
    return {cell: ranks[_plain(cell)] for cell in values if _plain(cell) in ranks}


def _plain(cell: str) -> str:
    return " ".join(re.split(r"[\s_-]+", cell.casefold().strip(" .")))


def _grades_of_one_adjective(words: Sequence[str]) -> dict[str, float]:
    """Rank words such as "strongly disagree", "neutral" and "agree"; or none, if they have several adjectives."""
    ranks: dict[str, float] = {word: 0 for word in words if _MIDDLE.fullmatch(word)}
    matches = {word: match for word in words if word not in ranks and (match := _GRADED.fullmatch(word))}
    adjectives = {_SYNONYMS.get(match["adjective"], match["adjective"]) for match in matches.values()}
    positive_of = {adjective: _positive_of(adjective, adjectives) for adjective in adjectives}
    if len(set(positive_of.values())) != 1:
        return {}
    for word, match in matches.items():
        adjective = _SYNONYMS.get(match["adjective"], match["adjective"])
        strength = _STRENGTHS[match["before"] or match["after"] or ""]
        ranks[word] = strength if positive_of[adjective] == adjective else -strength
    return ranks if _are_graded(words, set(positive_of.values())) else {}


def _positive_of(adjective: str, others: set[str]) -> str:
    """Return the upper end of the range that an adjective is an end of."""
    for prefix in _NEGATIONS:
        stem = adjective.removeprefix(prefix)
        if stem != adjective and (stem in others or stem in _OPINIONS):
            return stem
    return _OPPOSITE_OF.get(adjective, adjective)


def _are_graded(words: Sequence[str], positives: set[str]) -> bool:
    """Tell grades from two categories such as "paid" and "unpaid", or "acid" and "neutral"."""
    has_known_range = not positives.isdisjoint({*_OPPOSITE_OF.values(), *_OPINIONS})
    strengths = (match["before"] or match["after"] for match in map(_GRADED.fullmatch, words) if match)
    return has_known_range or any(strength not in (None, "not") for strength in strengths)
