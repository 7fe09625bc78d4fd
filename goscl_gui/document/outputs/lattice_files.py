"""Writing a whole lattice as JSON, CSV or GraphML, a batch of concepts at a time, in bounded memory."""

import io
import json
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

import numpy as np

from goscl_gui.cancellation import Report, checkpoint
from goscl_gui.kernels.context.incidence import Incidence, Indices
from goscl_gui.kernels.context.phrases import Wordbook, distinct_values, spell_numbers
from goscl_gui.model.lattice import Lattice
from goscl_gui.sources.spreadsheet.formulas import write_csv_rows
from goscl_gui.whole_file import replacing
from goscl_gui.xml_text import xml_text

_EDGES_AT_A_TIME = 1 << 16
_REMEMBERED = 1 << 18


class _Wording:
    """Puts intents into words, given a function that words a single attribute's bits."""

    def __init__(self, lattice: Lattice, word: Callable[[Indices], str], separator: str) -> None:
        self._attribute_of_bit = lattice.context.vocabulary.attribute_of_bit
        self._separator = separator
        self._word = lru_cache(_REMEMBERED)(lambda key: word(np.frombuffer(key, np.int32)))

    def __call__(self, intents: Incidence) -> tuple[list[bytes], list[str]]:
        """Return the text of each intent, and the distinct words that those are made of."""
        starts, values, distinct = distinct_values(intents, self._attribute_of_bit)
        words = []
        for bits in distinct:
            checkpoint()
            words.append(self._word(bits.tobytes()))
        return Wordbook(words, self._separator).joined(starts, values), words


def _lines(pattern: bytes, *columns: Sequence[object]) -> bytes:
    """Fill in the pattern for each row of some columns, in one call."""
    fields: list[object] = [None] * sum(map(len, columns))
    for place, column in enumerate(columns):
        fields[place :: len(columns)] = column
    return pattern * len(columns[0]) % tuple(fields)


def _batches(lattice: Lattice, report: Report, with_extents: bool = False) -> Iterator[Indices]:
    for places in lattice.batches(with_extents):
        report(places[0] / len(lattice))
        yield places


def _edge_texts(edges: Indices, pattern: bytes, report: Report) -> Iterator[bytes]:
    for start in range(0, len(edges), _EDGES_AT_A_TIME):
        report(1.0)
        yield spell_numbers(pattern, edges[start : start + _EDGES_AT_A_TIME])


def _write_json(lattice: Lattice, file: BinaryIO, report: Report) -> None:
    words = lattice.context.vocabulary
    wording = _Wording(lattice, lambda bits: json.dumps(words.intent(bits), ensure_ascii=False)[1:-1], ", ")
    names = Wordbook(map(json.encoder.encode_basestring, lattice.context.objects), ", ")
    file.write(b'{"concepts": [')
    for places in _batches(lattice, report, with_extents=True):
        intents, extents = lattice.derive(places, with_extents=True)
        columns = lattice.supports[places].tolist(), names.joined(extents.starts, extents.bits), wording(intents)[0]
        text = _lines(b',\n{"support": %d, "extent": [%b], "intent": {%b}}', *columns)
        file.write(text if places[0] else text[1:])
    file.write(b'\n], "edges": ')
    if lattice.edges is None:
        file.write(b"null}\n")
        return
    file.write(b"[")
    for number, text in enumerate(_edge_texts(lattice.edges, b",\n[%d, %d]", report)):
        file.write(text if number else text[1:])
    file.write(b"\n]}\n")


def _as_csv(*rows: Sequence[object]) -> str:
    write_csv_rows(text := io.StringIO(newline=""), rows)
    return text.getvalue()


def _write_csv(lattice: Lattice, file: BinaryIO, report: Report) -> None:
    @lru_cache(_REMEMBERED)
    def is_plain(word: str) -> bool:
        """Tell whether a cell needs neither quotes nor a guard for this word, alone or before others."""
        return _as_csv((word, f"{word}; x")) == f"{word},{word}; x\r\n"

    wording = _Wording(lattice, lambda bits: "; ".join(lattice.context.vocabulary.phrases(bits)), "; ")
    file.write(_as_csv(("concept", "support", "conditions")).encode())
    for places in _batches(lattice, report):
        numbers, (texts, words) = (
            (places.tolist(), lattice.supports[places].tolist()),
            wording(lattice.derive(places)[0]),
        )
        if all(map(is_plain, words)):
            file.write(_lines(b"%d,%d,%b\r\n", *numbers, texts))
        else:
            file.write(_as_csv(*zip(*numbers, map(bytes.decode, texts), strict=True)).encode())


def _write_graphml(lattice: Lattice, file: BinaryIO, report: Report) -> None:
    file.write(
        b'<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
        b'<key id="s" for="node" attr.name="support" attr.type="long"/>\n'
        b'<key id="c" for="node" attr.name="conditions" attr.type="string"/>\n<graph edgedefault="directed">\n'
    )
    wording = _Wording(lattice, lambda bits: xml_text("; ".join(lattice.context.vocabulary.phrases(bits))), "; ")
    for places in _batches(lattice, report):
        columns = places.tolist(), lattice.supports[places].tolist(), wording(lattice.derive(places)[0])[0]
        file.write(_lines(b'<node id="%d"><data key="s">%d</data><data key="c">%b</data></node>\n', *columns))
    if lattice.edges is not None:
        file.writelines(_edge_texts(lattice.edges, b'<edge source="%d" target="%d"/>\n', report))
    file.write(b"</graph>\n</graphml>\n")


WRITERS = {".json": _write_json, ".csv": _write_csv, ".graphml": _write_graphml}


def write_lattice(lattice: Lattice, path: Path, report: Report = lambda fraction: None) -> None:
    """Write the format that the suffix names, one of `WRITERS`. `report` is given the fraction done, and may raise."""
    with replacing(path) as scratch, scratch.open("wb") as file:
        WRITERS[path.suffix.lower()](lattice, file, report)
