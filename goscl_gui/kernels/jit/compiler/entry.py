"""The function by which Python enters a kernel. `machine_code` describes the row of words that it takes."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.np.arrayobj import populate_array

from goscl_gui.kernels.jit.machine_code import ENTRY, FLAG, OBJECT_HEADER, REAL, WHOLE

_WORD = ir.IntType(64)
_BYTE = ir.IntType(8)
_STATUS = ir.IntType(32)
_ARRAY_FIELDS = ir.LiteralStructType([_BYTE.as_pointer(), ir.IntType(32), _WORD.as_pointer(), _WORD.as_pointer()])
"""The start of numpy's PyArrayObject, which every compiled extension relies on too."""
_DATA, _DIMENSIONS, _SHAPE, _STRIDES = range(4)
_TYPE_OF_WORD = {FLAG: types.boolean, WHOLE: types.int64, REAL: types.float64}


def _word_for(kind: Any) -> str:
    if isinstance(kind, types.Boolean):
        return FLAG
    if isinstance(kind, types.Integer):
        return WHOLE
    if isinstance(kind, types.Float):
        return REAL
    raise TypeError(f"A kernel can neither take nor return {kind}.")


class Entry:
    """An LLVM `module` that reads a function's arguments from the row, calls it, and writes its result there."""

    def __init__(self, function: Any) -> None:
        self._context = function.target_context
        self.module = self._context.create_module(ENTRY)
        entry = ir.Function(self.module, ir.FunctionType(_STATUS, [_WORD.as_pointer()]), ENTRY)
        self._builder = ir.IRBuilder(entry.append_basic_block())
        (self._row,) = entry.args

        signature = function.signature
        places = count()
        arguments = [self._read(kind, places) for kind in signature.args]
        status, result = self._context.call_internal_no_propagate(self._builder, function.fndesc, signature, arguments)
        self.returns_tuple = isinstance(signature.return_type, types.BaseTuple)
        self.result_words = ""
        for place, (value, kind) in enumerate(self._parts(result, signature.return_type)):
            self._write(value, kind, place)
        self._builder.ret(self._builder.zext(status.is_error, _STATUS))

    def _parts(self, result: Any, kind: Any) -> list[tuple[Any, Any]]:
        if self.returns_tuple:
            return list(zip(cgutils.unpack_tuple(self._builder, result, len(kind)), kind, strict=True))
        return [] if kind == types.none else [(result, kind)]

    def _address(self, place: int, kind: Any) -> Any:
        word = self._builder.gep(self._row, [_WORD(place)])
        return self._builder.bitcast(word, self._context.get_data_type(kind).as_pointer())

    def _write(self, value: Any, kind: Any, place: int) -> None:
        word = _word_for(kind)
        stored = _TYPE_OF_WORD[word]
        value = self._context.cast(self._builder, value, kind, stored)
        self._context.pack_value(self._builder, stored, value, self._address(place, stored))
        self.result_words += word

    def _read(self, kind: Any, places: Iterator[int]) -> Any:
        if isinstance(kind, types.BaseTuple):
            return self._context.make_tuple(self._builder, kind, [self._read(item, places) for item in kind])
        if isinstance(kind, types.Array):
            return self._array_at(self._read(types.int64, places), kind)
        stored = _TYPE_OF_WORD[_word_for(kind)]
        value = self._context.unpack_value(self._builder, stored, self._address(next(places), stored))
        return self._context.cast(self._builder, value, stored, kind)

    def _array_at(self, address: Any, kind: Any) -> Any:
        builder = self._builder
        fields = builder.inttoptr(builder.add(address, _WORD(OBJECT_HEADER)), _ARRAY_FIELDS.as_pointer())

        def field(number: int) -> Any:
            return builder.load(cgutils.gep_inbounds(builder, fields, 0, number))

        def by_axis(numbers: Any) -> list[Any]:
            return [builder.load(builder.gep(numbers, [_WORD(axis)])) for axis in range(kind.ndim)]

        array = self._context.make_array(kind)(self._context, builder)
        data = builder.bitcast(field(_DATA), array.data.type)
        item_size = self._context.get_abi_sizeof(self._context.get_data_type(kind.dtype))
        populate_array(array, data, by_axis(field(_SHAPE)), by_axis(field(_STRIDES)), item_size, meminfo=None)
        return array._getvalue()
