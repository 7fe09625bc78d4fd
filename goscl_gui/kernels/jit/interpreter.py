"""Running a kernel's own source in Python, to the same result as its machine code.

Three things are changed on the way. Arithmetic wraps around at 64 bits. Arrays become those of `emulation`,
which check bounds. And every write is noted, so that a call can be given up halfway and undone.
Files and line numbers stay as they are, so tracebacks and debuggers show the source.
"""

import ast
import inspect
import math
import threading
from collections.abc import Callable
from functools import cache
from types import CodeType, FunctionType
from typing import Any, NamedTuple

import numpy as np

from goscl_gui.kernels.jit.collector import collector_paused
from goscl_gui.kernels.jit.emulation import Call, emulated, inverted
from goscl_gui.kernels.jit.intrinsics import to_word
from goscl_gui.kernels.jit.routines import Operation, Routine

_MAY_OVERFLOW = (ast.Add, ast.Sub, ast.Mult, ast.LShift, ast.Pow, ast.USub)
_HELPERS = {"__to_word": to_word, "__inverted": inverted}

_parsing = threading.Lock()


class _Wrapping(ast.NodeTransformer):
    """Puts `to_word` around whatever may overflow. An array wraps what is stored in it by itself."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        return _called("__to_word", node) if isinstance(node.op, _MAY_OVERFLOW) else node

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.op, ast.Invert):
            return _called("__inverted", node.operand)
        return _called("__to_word", node) if isinstance(node.op, _MAY_OVERFLOW) else node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        if not isinstance(node.target, ast.Name):
            self.generic_visit(node)
            return node
        value = ast.copy_location(ast.BinOp(ast.Name(node.target.id, ast.Load()), node.op, node.value), node)
        return ast.copy_location(ast.Assign([node.target], self.visit_BinOp(value)), node)


def _called(name: str, argument: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), [argument], []), argument)


def _parsed(source: str) -> ast.Module:
    """Parse with the collector off. What that runs may let another parse begin, which CPython 3.11 does not survive."""
    with _parsing, collector_paused():
        return ast.parse(source)


class _Translation(NamedTuple):
    function: Callable[..., Any]
    lines: dict[CodeType, int]
    """The length of the function, and of each that it may call."""


@cache
def _translated(function: FunctionType) -> _Translation:
    """Make the Python form of a function. Raise NotImplementedError if it has none."""
    try:
        source, first_line = inspect.getsourcelines(function)
    except OSError as error:
        raise NotImplementedError("the source is not at hand") from error
    if source[0].startswith(" "):
        raise NotImplementedError("the function is nested in another")
    tree = _Wrapping().visit(_parsed("\n" * (first_line - 1) + "".join(source)))
    module = compile(ast.fix_missing_locations(tree), function.__code__.co_filename, "exec")
    (code,) = (constant for constant in module.co_consts if isinstance(constant, CodeType))

    names: dict[str, Any] = dict(_HELPERS)
    lines = {function.__code__: len(source)}
    for name in function.__globals__.keys() & code.co_names:
        value = function.__globals__[name]
        if isinstance(value, Routine) and not isinstance(value, Operation):
            callee = _translated(value.py_func)
            names[name] = callee.function
            lines |= callee.lines
        elif isinstance(value, np.ndarray):
            names[name] = Call(math.inf).wrapped(value)
        else:
            names[name] = emulated(value)
    return _Translation(FunctionType(code, names, None, function.__defaults__), lines)


def lines_of(function: FunctionType) -> int:
    """Count the lines of a function and of all that it may call. The time to compile it goes by that."""
    return sum(_translated(function).lines.values())


def interpret(function: FunctionType, arguments: tuple[Any, ...], seconds: float = math.inf) -> Any:
    """Call a kernel's function. After any error, its arrays are as they were before.

    Raise TimeoutError once it has had so many seconds of a processor, and NotImplementedError if it uses something
    that has no exact form in Python, such as float32.
    """
    translation = _translated(function)
    call = Call(seconds)
    try:
        return translation.function(*map(call.wrapped, arguments))
    except BaseException:
        call.undo()
        raise
