"""Finding the distinct values of attributes among many intents, so that each is put into words only once."""

import numpy as np

from goscl_gui.kernels.compiling import kernel
from goscl_gui.kernels.incidence import Incidence, Indices, Starts
from goscl_gui.kernels.machine import mix, slot_of
from goscl_gui.kernels.reduction import Words


@kernel
def _number_values(
    starts: Starts,
    bits: Indices,
    attribute_of_bit: Indices,
    steps: Words,
    new_starts: Starts,
    values: Indices,
    spans: Words,
) -> None:
    # The values form a trie, whose nodes are the slots of `steps`: a step is a node and the bit that follows it.
    count = 0
    for i in range(len(starts) - 1):
        node, first = -1, starts[i]
        for k in range(starts[i], starts[i + 1]):
            step = (node + 2) << 32 | bits[k]
            node = slot_of(mix(step), len(steps))
            while steps[node] != 0 and steps[node] != step:
                node = node + 1 if node + 1 < len(steps) else 0
            steps[node] = step
            if k + 1 == starts[i + 1] or attribute_of_bit[bits[k + 1]] != attribute_of_bit[bits[k]]:
                values[count], spans[node, 0], spans[node, 1] = node, first, k + 1
                count, node, first = count + 1, -1, k + 1
        new_starts[i + 1] = count


def distinct_values(intents: Incidence, attribute_of_bit: Indices) -> tuple[Starts, Indices, list[Indices]]:
    """Split intents by attribute: intent i is `distinct[v]` for each v in `values[starts[i]:starts[i + 1]]`."""
    slots = 2 * len(intents.bits) + 1
    starts, values = np.zeros(intents.height + 1, np.int64), np.empty(len(intents.bits), np.int32)
    spans = np.zeros((slots, 2), np.int64)
    _number_values(intents.starts, intents.bits, attribute_of_bit, np.zeros(slots, np.int64), starts, values, spans)
    used = spans[:, 1] > 0
    numbers = np.cumsum(used, dtype=np.int32) - 1
    return starts, numbers[values[: starts[-1]]], [intents.bits[start:end] for start, end in spans[used].tolist()]
