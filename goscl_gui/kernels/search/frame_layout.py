"""How a node of the search lies in a worker's arena, an array of words used as a stack.

A frame is a header, four lists of STRIDE words and a body. It keeps only the node's open columns: those
that enough of its rows have, but not all.

- ids: the open columns, ascending.
- keys: in a packed frame, each column's key. In a sparse one, how many columns of the intent precede it.
- counts: in a packed frame, each column's rows. In a sparse one, where its list of rows starts.
- children: the places of the columns that may generate a child.

A packed body is WORDS rows of STRIDE words, a bit for each row of the extent, then WORDS rows of PLANES
words that spell each row's weight less one in binary. A sparse body, with WORDS = 0, is the extent's
HEIGHT rows and then the lists of rows, both as int32.
"""

from goscl_gui.kernels.jit.decorators import inlined
from goscl_gui.kernels.jit.intrinsics import Pointer, ahead

COLUMN = 0  # the column that generated the node; −1 at the top
NAME = 1  # the sum of the keys of its intent
SUPPORT = 2
HEIGHT = 3
OPEN = 4  # the number of open columns
STRIDE = 5
WORDS = 6
PLANES = 7
CHILDREN = 8
NEXT = 9  # how many of the children have been visited
LENGTH = 10  # words up to the next frame
DEGREE = 11  # the number of covers named
WORK = 12  # the rough cost of making the frame, in processor cycles
HEADER = 16

# How the making of a frame ends. The last two end the search too.
ENTERED = 0
REJECTED = 1
NO_ROOM = 2
GIVEN_UP = 3


@inlined
def lists_of(frame: Pointer) -> tuple[Pointer, Pointer, Pointer, Pointer, Pointer]:
    """Point at a frame's ids, keys, counts, children and body."""
    ids = ahead(frame, HEADER)
    stride = frame[STRIDE]
    return ids, ahead(ids, stride), ahead(ids, 2 * stride), ahead(ids, 3 * stride), ahead(ids, 4 * stride)


@inlined
def stride_for(columns: int) -> int:
    """Leave room for a whole set of lanes after the last column."""
    return (columns + 15) & ~7


@inlined
def shape_packed(frame: Pointer, stride: int, words: int, planes: int) -> None:
    frame[STRIDE] = stride
    frame[WORDS] = words
    frame[PLANES] = planes
    frame[LENGTH] = (HEADER + (4 + words) * stride + words * planes + 7) & ~7


@inlined
def child_column(frame: Pointer, child: int) -> int:
    ids, _, _, children, _ = lists_of(frame)
    return ids[children[child]]
