"""Documents to a table, by the pipeline of Butka, Pócs and Pócsová.

`read_collection` counts stems, which takes long and is done once. `weigh` makes the choices that users tune.
"""

import re
from array import array
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from os.path import commonprefix
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from goscl_gui.cancellation import Report, checkpoint
from goscl_gui.errors import InputError
from goscl_gui.kernels.context.incidence import Incidence, Indices
from goscl_gui.model.inference.matrices import table_from_matrix
from goscl_gui.model.limits import check_shape
from goscl_gui.model.scales.binary import Binary
from goscl_gui.model.scales.ordinal import Ordinal
from goscl_gui.model.table import Table
from goscl_gui.model.texts import packed
from goscl_gui.sources.corpus.language import ENGLISH, stemmer_of, usual_stop_words, without_clitic, words_of
from goscl_gui.sources.corpus.text_files import read_files
from goscl_gui.sources.corpus.texts import with_texts
from goscl_gui.sources.formats.crosses import numbering
from goscl_gui.sources.source import ReadOptions, Source
from goscl_gui.sources.spreadsheet.sliced_sort import in_order
from goscl_gui.wording import listing

MAX_VALUES = 100
TERMS_PER_DOCUMENT = 5
"""What the default sparseness leaves, on average."""
_LONGEST_WORD = 50
_STRETCH = re.compile(r".{1,100000}\S{0,1000}", re.DOTALL)
"""Some text, up to the end of a word."""


@dataclass(frozen=True, eq=False)
class Collection:
    """How often each term occurs in each document."""

    documents: Sequence[str]
    terms: Sequence[str]
    """Each stem as its commonest word, by falling number of documents."""
    counts: Any
    """A scipy matrix, documents by terms, stored by column."""
    notes: tuple[str, ...]
    language: str
    texts: Sequence[str] | None
    """Each document as it was written, if those were asked for."""

    @property
    def usual_terms(self) -> int:
        return min(len(self.terms), max(20, len(self.documents) // 2), 3000)


def read_collection(
    source: Path,
    encoding: str | None = None,
    report: Report = lambda share: None,
    language: str = ENGLISH,
    stop_words: frozenset[str] | None = None,
    keep_texts: bool = False,
) -> Collection:
    """Count the stems of every text file in a folder or archive. `report` gets the share read, and may raise.

    Without `stop_words`, the language's usual ones are dropped.
    """
    texts: list[str] = []
    names: list[str] = []
    skipped: list[str] = []
    stems = _Stems(language, usual_stop_words(language) if stop_words is None else stop_words)
    share = 0.0

    def advance(read: float) -> None:
        nonlocal share
        report(share := read)

    for name, data in read_files(source, advance):
        name = name.encode("utf-8", "replace").decode()
        text = _text_of(Source(data, ReadOptions(encoding=encoding), lambda _: report(share)), name)
        if text is None:
            skipped.append(name)
            continue
        names.append(name)
        stems.add_document(_count_words(text))
        if keep_texts:
            texts.append(text)
    terms = stems.terms()
    counts = stems.counts()
    if not terms:
        cause = "its files hold no words but stop words" if names else "it holds no text files"
        raise InputError(f"{source}: {cause}. Choose a folder or archive of plain text files, one per document.")
    rarity = (-np.bincount(counts.indices, minlength=len(terms))).tolist()
    columns = in_order(range(len(terms)), lambda m: (rarity[m], terms[m]))
    rows = in_order(range(len(names)), lambda g: _natural(names[g]))
    folder = commonprefix(names).rfind("/") + 1  # noqa: RUF071, as these are no paths of this system
    notes = (f"Left out, as they are not text: {listing(sorted(skipped), 5)}.",) if skipped else ()
    documents = packed(names[g][folder:] for g in rows)
    kept = packed(texts[g] for g in rows) if keep_texts else None
    return Collection(
        documents, packed(terms[m] for m in columns), counts[rows].tocsc()[:, columns], notes, language, kept
    )


class _Stems:
    """Counts the stems of one document after another. They are numbered as they appear."""

    def __init__(self, language: str, stop_words: frozenset[str]) -> None:
        self._stop_words = stop_words
        self._stem = stemmer_of(language)
        self._number_of_stem = numbering()
        self._number_of_word: dict[str, int] = {}
        self._uses: Counter[str] = Counter()
        self._starts = array("i", [0])
        self._numbers = array("i")
        self._counts = array("d")

    def add_document(self, words: Counter[str]) -> None:
        counts: Counter[int] = Counter()
        for found, count in words.items():
            word = without_clitic(found)
            if 1 < len(word) <= _LONGEST_WORD and word not in self._stop_words:
                if word not in self._number_of_word:
                    self._number_of_word[word] = self._number_of_stem[self._stem(word)]
                counts[self._number_of_word[word]] += count
                self._uses[word] += count
        self._numbers.extend(counts)
        self._counts.extend(counts.values())
        self._starts.append(len(self._numbers))

    def terms(self) -> list[str]:
        """Return each stem as its commonest word."""
        best: dict[int, tuple[int, int, str]] = {}
        for word, uses in self._uses.items():
            number = self._number_of_word[word]
            rank = (-uses, len(word), word)
            best[number] = min(best.get(number, rank), rank)
        return [best[number][2] for number in range(len(best))]

    def counts(self) -> Any:
        from scipy.sparse import csr_array

        shape = len(self._starts) - 1, len(self._number_of_stem)
        return csr_array(tuple(map(np.asarray, (self._counts, self._numbers, self._starts))), shape)


def _text_of(source: Source, name: str) -> str | None:
    """Return a file's text, or None if it is not text."""
    if not source.data:
        return ""
    try:
        # A named encoding would make words of any bytes, so the detector is asked all the same.
        _ = (Source(source.data) if source.options.encoding else source).encoding
    except InputError:
        return None
    try:
        return "".join(source.blocks())
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def _count_words(text: str) -> Counter[str]:
    """Count a text's words, a stretch at a time, so that a long one can be cancelled."""
    words: Counter[str] = Counter()
    for stretch in _STRETCH.finditer(text):
        checkpoint()
        words.update(words_of(stretch[0]))
    return words


def _natural(name: str) -> tuple[str, str]:
    """Order names as people do, 9 before 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name.casefold()), name


@dataclass(frozen=True, eq=False)
class Weighing:
    """The TF-IDF weights of the chosen terms, and where they are cut."""

    collection: Collection
    terms: Sequence[str]
    weights: Any
    """A scipy matrix whose rows have length 1, or are empty."""
    cuts: NDArray[np.float64]
    """The least weight of each level from 1 up."""
    notes: tuple[str, ...]

    @property
    def documents(self) -> Sequence[str]:
        return self.collection.documents

    def cells(self) -> tuple[Incidence, Indices]:
        """Return the places and the levels of the cells that are not 0."""
        levels = self.cuts.searchsorted(self.weights.data, "right").astype(np.int32)
        starts = np.append(0, np.cumsum(levels > 0))[self.weights.indptr]
        return Incidence(starts, self.weights.indices[levels > 0].astype(np.int32), len(self.terms)), levels[levels > 0]

    @property
    def sparseness(self) -> float:
        return 1 - np.count_nonzero(self.weights.data >= self.cuts[0]) / len(self.documents) / len(self.terms)

    def histogram(self, bars: int) -> NDArray[np.int64]:
        """Count the weights in equal steps from 0 to 1."""
        return np.histogram(self.weights.data, bars, (0, 1))[0]

    def table(self) -> Table:
        scale = Binary() if len(self.cuts) == 1 else Ordinal(tuple(range(len(self.cuts) + 1)))
        table = table_from_matrix(*self.cells(), self.documents, self.terms, scale)
        texts = self.collection.texts
        return table if texts is None else with_texts(table, texts, self.collection.language)

    def sentence(self) -> str:
        cells = self.cells()[0]
        empty = np.count_nonzero(np.diff(cells.starts) == 0)
        return (
            f"{len(self.documents):,} documents × {len(self.terms):,} terms at sparseness {self.sparseness:.6g}: "
            f"{len(cells.bits) / len(self.documents):.1f} terms per document, and {empty:,} with none."
        )


def check_choices(terms: int | None, sparseness: float | None, values: int) -> None:
    """Refuse a number of terms, a sparseness or a number of values that is out of range."""
    if terms is not None and terms < 1:
        raise InputError(f"The number of terms is {terms}. Give 1 or more.")
    if sparseness is not None and not 0 <= sparseness < 1:
        raise InputError(f"The sparseness is {sparseness}, but is the share of zeros. Give a number from 0 to below 1.")
    if not 2 <= values <= MAX_VALUES:
        raise InputError(f"A scale cannot have {values:,} values. Give a number from 2 to {MAX_VALUES}.")


def weigh(
    collection: Collection, terms: int | None = None, sparseness: float | None = None, values: int = 5
) -> Weighing:
    """Keep the `terms` found in most documents, drop the smallest weights, and cut the rest into equal shares."""
    from sklearn.feature_extraction.text import TfidfTransformer

    check_choices(terms, sparseness, values)
    height = len(collection.documents)
    width = min(terms or collection.usual_terms, len(collection.terms))
    check_shape(height, width)
    notes = [f"The documents have only {width:,} terms."] if terms and terms > width else []
    weights = TfidfTransformer().fit_transform(collection.counts[:, :width].tocsr())
    weights.sort_indices()
    # Weights that differ only by the order of additions must fall on the same side of a cut.
    weights.data = weights.data.round(12)
    ascending = np.sort(weights.data)
    wanted = TERMS_PER_DOCUMENT * height if sparseness is None else int((1 - sparseness) * height * width + 1e-6)
    if wanted < len(ascending):
        # Equal weights go or stay together, and the greatest always stay.
        greatest = ascending[-1]
        ascending = ascending[(ascending > ascending[-wanted - 1]) | (ascending == greatest)]
        if len(ascending) > wanted and sparseness is not None:
            notes.append("The greatest weights are kept, so the table is less sparse than was asked for.")
    elif sparseness is not None and wanted > len(ascending):
        notes.append("The table is sparser than was asked for even with every weight kept.")
    cuts = ascending[np.arange(values - 1) * len(ascending) // (values - 1)]
    return Weighing(collection, collection.terms[:width], weights, cuts, (*collection.notes, *notes))
