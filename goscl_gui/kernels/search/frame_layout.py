"""How a node of the search lies in a worker's arena, an array of words used as a stack. docs/engine.md works one out.

A *column* is a bit of the context, as `Reduced` numbers them. A frame keeps only the node's *open* columns: those that
enough of its rows have, but not all. It is a header, LISTS lists of STRIDE words each, and a body. The lists have an
entry for each open column, whose index there is its *place*. There are two kinds of frame, with lists of their own:
see `packed_lists` and `sparse_lists`.
"""

from goscl_gui.kernels.jit.decorators import inlined
from goscl_gui.kernels.jit.intrinsics import Pointer, ahead, round_up
from goscl_gui.kernels.jit.simd import LANES

# The header.
COLUMN = 0  # the column that generated the node; −1 at the top
HASH = 1  # the hash of its intent: the sum of the keys of its columns
SUPPORT = 2  # the objects in its extent
HEIGHT = 3  # the rows in its extent; a row may stand for several objects
OPEN = 4  # the number of open columns
STRIDE = 5  # the words in each list
WORDS = 6  # the words in each column's bit set; 0 in a sparse frame, which has no bit sets
PLANES = 7  # the binary digits of the greatest weight less one
CHILDREN = 8  # how many columns may generate a child
NEXT = 9  # how many of the children have been visited
LENGTH = 10  # the words up to the next frame
DEGREE = 11  # the number of covers found
WORK = 12  # the rough cost of making the frame, in processor cycles
HEADER = 16

# The order of the lists. Both kinds of frame have their columns and their children in the same two.
COLUMN_LIST = 0
CHILD_LIST = 3
LISTS = 4

# How the making of a frame ends. The last two end the search too.
ENTERED = 0
REJECTED = 1
NO_ROOM = 2
GIVEN_UP = 3


@inlined
def _lists(frame: Pointer) -> tuple[Pointer, Pointer, Pointer, Pointer, Pointer]:
    stride = frame[STRIDE]
    first = ahead(frame, HEADER)
    second = ahead(first, stride)
    third = ahead(second, stride)
    fourth = ahead(third, stride)
    return first, second, third, fourth, ahead(fourth, stride)


packed_lists = _lists
"""Point at the lists and the body of a packed frame.

- ids: the open columns, ascending.
- keys: what each adds to a hash.
- counts: how many rows each has. It is only kept while WORDS is over 1.
- children: the places of those that generate a child.
- body: WORDS *lines* of STRIDE words, where line w has word w of each column's bit set of rows. Then WORDS lines of
  PLANES words, where plane p is the bit set of the rows whose weight less one has the binary digit p.
"""

sparse_lists = _lists
"""Point at the lists and the body of a sparse frame.

- ids: the open columns, ascending.
- preceding: how many columns of the intent come before each.
- starts: where the list of each one's rows starts.
- children: the places of those that may generate a child.
- body: the extent's HEIGHT rows, and then the lists of rows as places in the extent; all as int32.
"""


@inlined
def body_of(frame: Pointer) -> Pointer:
    """Point at the body of a frame."""
    return ahead(frame, HEADER + LISTS * frame[STRIDE])


@inlined
def stride_for(columns: int) -> int:
    """Return the words in a list of so many columns. `append` may store a whole vector past the last."""
    return round_up(columns, LANES) + LANES


@inlined
def shape_packed(frame: Pointer, stride: int, words: int, planes: int) -> None:
    """Set the sizes in the header of a packed frame."""
    frame[STRIDE] = stride
    frame[WORDS] = words
    frame[PLANES] = planes
    frame[LENGTH] = round_up(HEADER + (LISTS + words) * stride + words * planes, LANES)


@inlined
def child_column(frame: Pointer, child: int) -> int:
    """Return the column that generates one of a frame's children."""
    ids, _, _, children, _ = _lists(frame)
    return ids[children[child]]
