"""Loading a compiled kernel and calling it. Neither needs numba, whose import would be a fifth of a short command.

The code has one function, ENTRY, which takes a pointer to a row of 64-bit words. It finds its arguments there, with
tuples spread out, and leaves its result there. An array's word is the address of its Python object.
"""

import ctypes
import os
import struct
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

import numpy as np

ENTRY = "goscl_kernel"
OBJECT_HEADER = object.__basicsize__
"""So many bytes come before numpy's own fields in an array's object."""

FLAG = "?7x"
WHOLE = "q"
REAL = "d"
"""The kinds of word, as `struct` spells them."""
_WORD_FOR_KIND = {"b": FLAG, "i": WHOLE, "u": WHOLE, "f": REAL}

_CHOICES_OF_PROCESSOR = ("NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES", "NUMBA_ENABLE_AVX")
_ENTRY_TYPE = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p)


class Compiled(NamedTuple):
    """A kernel as the compiler delivers it, and as the cache keeps it."""

    object_file: bytes
    result_words: str
    returns_tuple: bool


@cache
def processor() -> tuple[object, ...]:
    """Describe all that must be the same wherever the same machine code is to run."""
    from llvmlite import binding

    features = ""
    with suppress(RuntimeError):
        features = binding.get_host_cpu_features().flatten()
    choices = map(os.environ.get, _CHOICES_OF_PROCESSOR)
    return binding.get_process_triple(), binding.get_host_cpu_name(), features, OBJECT_HEADER, *choices


def spread(values: tuple[Any, ...], words: list[Any], kinds: list[Any]) -> None:
    """List the words of some arguments, and enough about them to find their code again. Every call passes here."""
    for value in values:
        if isinstance(value, np.ndarray):
            words.append(id(value))
            kinds += value.dtype, value.ndim, value.flags.num
        elif isinstance(value, tuple):
            kinds += type(value), len(value)
            spread(value, words, kinds)
        else:
            words.append(value)
            kinds.append(type(value))


def signature_of(value: Any) -> str:
    """Spell out the types that the compiler sees in an argument, or in a tuple of them."""
    if isinstance(value, tuple):
        return f"{type(value).__name__}({', '.join(map(signature_of, value))})"
    if not isinstance(value, np.ndarray):
        return np.dtype(type(value)).str
    flags = value.flags
    order = "C" if flags.c_contiguous else f"F={flags.f_contiguous}"
    return f"{value.dtype.str}[{value.ndim}, {order}, writeable={flags.writeable}]"


def _words_of(value: Any) -> Iterator[str]:
    if isinstance(value, tuple):
        for item in value:
            yield from _words_of(item)
    elif isinstance(value, np.ndarray):
        yield WHOLE
    else:
        yield _WORD_FOR_KIND[np.dtype(type(value)).kind]


def _linked(object_file: bytes) -> Any:
    """Put an object file into memory, where it stays for as long as the returned engine lives."""
    from llvmlite import binding

    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    machine = binding.Target.from_triple(binding.get_process_triple()).create_target_machine(jit=True)
    engine = binding.create_mcjit_compiler(binding.parse_assembly(""), machine)
    engine.add_object_file(binding.ObjectFileRef.from_data(object_file))
    engine.finalize_object()
    return engine


class MachineCode:
    """A kernel in memory, for arguments of the same signature as the given ones."""

    def __init__(self, compiled: Compiled, arguments: tuple[Any, ...]) -> None:
        self._engine = _linked(compiled.object_file)
        self._entry = _ENTRY_TYPE(self._engine.get_function_address(ENTRY))
        self._arguments = struct.Struct("".join(_words_of(arguments)))
        self._result = struct.Struct(compiled.result_words)
        self._returns_tuple = compiled.returns_tuple
        self._row = ctypes.c_int64 * (max(self._arguments.size, self._result.size) // ctypes.sizeof(ctypes.c_int64))

    def run(self, words: list[Any]) -> Any:
        """Run without the GIL. The caller keeps the arrays alive meanwhile."""
        row = self._row()
        self._arguments.pack_into(row, 0, *words)
        if self._entry(row):
            raise RuntimeError("A kernel has raised an exception. GOSCL_KERNELS=interpreted shows which, and where.")
        result = self._result.unpack_from(row)
        if self._returns_tuple:
            return result
        return result[0] if result else None

    def __call__(self, *arguments: Any) -> Any:
        words: list[Any] = []
        spread(arguments, words, [])
        return self.run(words)
