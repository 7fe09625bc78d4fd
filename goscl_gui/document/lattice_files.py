"""Writing a whole lattice as JSON, CSV or GraphML, a batch of concepts at a time, in bounded memory."""

import json
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, TextIO

import numpy as np

from goscl_gui.escaping import xml_text
from goscl_gui.kernels.incidence import Incidence, Indices
from goscl_gui.kernels.phrasing import distinct_values
from goscl_gui.model.lattice import Lattice
from goscl_gui.saving import replacing
from goscl_gui.sources.formulas import write_csv_rows

Report = Callable[[float], None]
_EDGES_AT_A_TIME = 1 << 16


def _joined(starts: Any, pieces: Any, separator: str) -> list[str]:
    flat = pieces.tolist()
    return [separator.join(flat[start:end]) for start, end in pairwise(starts.tolist())]


def _wording(lattice: Lattice, word: Callable[[Indices], str], separator: str) -> Callable[[Incidence], list[str]]:
    """Return a function that puts intents into words, given one that words a single attribute's bits."""
    remembered = lru_cache(1 << 18)(lambda key: word(np.frombuffer(key, np.int32)))

    def wording(intents: Incidence) -> list[str]:
        starts, values, distinct = distinct_values(intents, lattice.context.vocabulary.attribute_of_bit)
        return _joined(starts, np.array([remembered(bits.tobytes()) for bits in distinct], object)[values], separator)

    return wording


def _conditions(lattice: Lattice, report: Report) -> Iterator[Iterator[tuple[int, int, str]]]:
    """Yield batches of each concept's number, support and conditions."""
    wording = _wording(lattice, lambda bits: "; ".join(lattice.context.vocabulary.phrases(bits)), "; ")
    for places in lattice.batches():
        report(places[0] / len(lattice))
        yield zip(places.tolist(), lattice.supports[places].tolist(), wording(lattice.derive(places)[0]), strict=True)


def _edge_texts(edges: Indices, pattern: str, report: Report) -> Iterator[str]:
    for start in range(0, len(edges), _EDGES_AT_A_TIME):
        report(1.0)
        part = edges[start : start + _EDGES_AT_A_TIME]
        yield pattern * len(part) % tuple(part.ravel().tolist())


def _write_json(lattice: Lattice, file: TextIO, report: Report) -> None:
    words = lattice.context.vocabulary
    wording = _wording(lattice, lambda bits: json.dumps(words.intent(bits), ensure_ascii=False)[1:-1], ", ")
    names = np.array(list(map(json.encoder.encode_basestring, lattice.context.objects)), object)
    file.write('{"concepts": [')
    for places in lattice.batches(with_extents=True):
        report(places[0] / len(lattice))
        intents, extents = lattice.derive(places, with_extents=True)
        parts = lattice.supports[places].tolist(), _joined(extents.starts, names[extents.bits], ", "), wording(intents)
        lines = (f'\n{{"support": {s}, "extent": [{e}], "intent": {{{i}}}}}' for s, e, i in zip(*parts, strict=True))
        file.write("," * bool(places[0]) + ",".join(lines))
    file.write('\n], "edges": ')
    if lattice.edges is None:
        file.write("null}\n")
        return
    file.write("[")
    for number, text in enumerate(_edge_texts(lattice.edges, ",\n[%d, %d]", report)):
        file.write(text if number else text[1:])
    file.write("\n]}\n")


def _write_csv(lattice: Lattice, file: TextIO, report: Report) -> None:
    write_csv_rows(file, [("concept", "support", "conditions")])
    for batch in _conditions(lattice, report):
        write_csv_rows(file, batch)


def _write_graphml(lattice: Lattice, file: TextIO, report: Report) -> None:
    file.write(
        '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
        '<key id="s" for="node" attr.name="support" attr.type="long"/>\n'
        '<key id="c" for="node" attr.name="conditions" attr.type="string"/>\n<graph edgedefault="directed">\n'
    )
    for batch in _conditions(lattice, report):
        file.writelines(
            f'<node id="{number}"><data key="s">{support}</data><data key="c">{xml_text(text)}</data></node>\n'
            for number, support, text in batch
        )
    if lattice.edges is not None:
        file.writelines(_edge_texts(lattice.edges, '<edge source="%d" target="%d"/>\n', report))
    file.write("</graph>\n</graphml>\n")


WRITERS = {".json": _write_json, ".csv": _write_csv, ".graphml": _write_graphml}


def write_lattice(lattice: Lattice, path: Path, report: Report = lambda fraction: None) -> None:
    """Write the format that the suffix names, one of `WRITERS`. `report` is given the fraction done, and may raise."""
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        WRITERS[path.suffix.lower()](lattice, file, report)
