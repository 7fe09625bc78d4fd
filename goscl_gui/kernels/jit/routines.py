"""What a kernel may call, and how the compiler and the interpreter tell those things apart."""

from functools import update_wrapper
from types import FunctionType
from typing import Any


class Routine:
    """A function that can be compiled, or interpreted."""

    __name__: str

    def __init__(self, function: Any, is_inlined: bool = False) -> None:
        update_wrapper(self, function)
        self.py_func: FunctionType = function
        self.is_inlined = is_inlined

    def __call__(self, *arguments: Any) -> Any:
        return self.py_func(*arguments)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.__name__}>"


class Operation(Routine):
    """A machine operation. Its function is for the interpreter, and `compiler` has instructions of the same name."""
