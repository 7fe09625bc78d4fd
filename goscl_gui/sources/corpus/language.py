"""Splitting a text into words, and a language's stems and stop words."""

import html
import re
import unicodedata
from collections.abc import Callable

from goscl_gui.errors import InputError
from goscl_gui.wording import suggest

ENGLISH = "english"
LANGUAGES = (
    *("arabic", "bulgarian", "catalan", "czech", "danish", "dutch", ENGLISH, "finnish", "french", "german", "greek"),
    *("hebrew", "hungarian", "indonesian", "italian", "norwegian", "persian", "polish", "portuguese", "romanian"),
    *("russian", "slovak", "spanish", "swedish", "turkish", "ukrainian", "other"),
)
"""All but the last have a list of stop words."""
WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")

_CLITIC = re.compile(r"'(?:s|d|m|ll|re|ve)$|.*n't$")
_CONTENT_WORDS = """amount back bill bottom call cry describe detail due empty fill find fire found front full interest
    mill mine move name part serious show side sincere system thick thin top well"""
"""scikit-learn lists these as stop words, though they can say what a text is about."""


def check_language(language: str) -> str:
    """Return a language's name in lower case, or refuse one that is not known."""
    if language.lower() not in LANGUAGES:
        raise InputError(f"There is no language “{language}”. {suggest(language, LANGUAGES)}")
    return language.lower()


def usual_stop_words(language: str) -> frozenset[str]:
    """Return the words of a language that are too common to tell documents apart."""
    if language == ENGLISH:
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

        return ENGLISH_STOP_WORDS - set(_CONTENT_WORDS.split())
    from stop_words import AVAILABLE_LANGUAGES, get_stop_words

    return stop_words_in(" ".join(get_stop_words(language))) if language in AVAILABLE_LANGUAGES else frozenset()


def stop_words_in(text: str) -> frozenset[str]:
    """Read a list of stop words, however they are separated."""
    return frozenset(words_of(text))


def stemmer_of(language: str) -> Callable[[str], str]:
    """Return the function from a word to its stem. In a language that Snowball lacks, a word is its own stem."""
    import Stemmer

    return Stemmer.Stemmer(language).stemWord if language in Stemmer.algorithms() else str


def words_of(text: str) -> list[str]:
    """Return the words of a text, in lower case.

    >>> words_of("The ﬁrm’s Q3 co\\xadoperation &amp; more")
    ['the', "firm's", 'q', 'cooperation', 'more']
    """
    text = unicodedata.normalize("NFKC", html.unescape(text))
    return WORD.findall(text.lower().replace("’", "'").replace("\xad", ""))


def without_clitic(word: str) -> str:
    """Drop an ending such as 's. Of a word such as "don't", nothing is left."""
    return _CLITIC.sub("", word) if "'" in word else word
