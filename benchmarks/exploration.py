"""Time the next question of attribute exploration, with a hidden random table of 30 attributes as the expert.

    python benchmarks/exploration.py

Each answer goes through a document, as in the window. The times are of the processor.
"""

from time import process_time

import numpy as np

from goscl_gui.document.document import Document
from goscl_gui.document.edits.exploration import exploration_of, start_exploring, with_exploration
from goscl_gui.model.context import Context
from goscl_gui.sources.generator import generate_table

ATTRIBUTES = 30
MOST_QUESTIONS = 1000

for objects, sparseness in ((30, 0.8), (60, 0.7), (40, 0.5)):
    table = generate_table(objects, ATTRIBUTES, sparseness, values=2, seed=1)
    hidden = Context.from_table(table)
    document = start_exploring(Document(table), from_no_objects=True)
    state = exploration_of(document)
    seconds = []
    while state.question is not None and len(seconds) < MOST_QUESTIONS:
        premise = hidden.concept(having=state.question.premise)
        failing = np.setdiff1d(premise.rows, hidden.concept(having=state.question.conclusion).rows)
        start = process_time()
        if len(failing):
            cells = {column.name: column.cell(failing[0]) for column in table.columns}
            answered = state.refuted(hidden.objects[failing[0]], cells)
        else:
            answered = state.accepted()
        document = with_exploration(document, state, answered)
        state = exploration_of(document)
        _ = state.question and state.question.text
        seconds.append(process_time() - start)
    median, nearly_all, longest = 1000 * np.quantile(seconds[1:], (0.5, 0.99, 1))
    print(
        f"{objects} objects, sparseness {sparseness}: {len(seconds)} questions, "
        f"median {median:.0f} ms, 99% within {nearly_all:.0f} ms, longest {longest:.0f} ms"
    )
