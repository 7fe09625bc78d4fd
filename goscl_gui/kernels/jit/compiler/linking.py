"""Joining a kernel with all that it calls, and optimising the whole into one object file."""

import math
from typing import Any

from llvmlite import binding
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target

from goscl_gui.kernels.jit.compiler.entry import Entry
from goscl_gui.kernels.jit.compiler.functions import Unlinked, lowered
from goscl_gui.kernels.jit.machine_code import ENTRY, Compiled
from goscl_gui.kernels.jit.routines import Routine

_SPEED_LEVEL = 3


def _target_machine() -> Any:
    return cpu_target.target_context.codegen()._tm


def _linked(entry: Entry, library: Unlinked) -> Any:
    libraries = [library]
    for each in libraries:
        if isinstance(each, Unlinked):
            libraries += [callee for callee in dict.fromkeys(each._linking_libraries) if callee not in libraries]
    module = binding.parse_assembly(str(entry.module))
    # Of numba's own libraries LLVM takes only what is called already, so those come last.
    for each in libraries:
        if isinstance(each, Unlinked):
            module.link_in(each._final_module, preserve=True)
    for each in libraries:
        if not isinstance(each, Unlinked):
            module.link_in(each._get_module_for_linking(), preserve=True)
    return module


def _optimise(module: Any) -> None:
    # LLVM may drop a function that nobody else can call, and the arguments that it does not use.
    for symbol in (*module.functions, *module.global_variables):
        if not symbol.is_declaration and symbol.name != ENTRY:
            symbol.linkage = "internal"
    tuning = binding.create_pipeline_tuning_options(speed_level=_SPEED_LEVEL)
    tuning.loop_vectorization = True
    tuning.slp_vectorization = False
    passes = binding.create_pass_builder(_target_machine(), tuning)
    passes.getModulePassManager().run(module, passes)


def _foreign_symbols(module: Any) -> set[str]:
    """Name what a module takes from the process that compiles it. Any process has the C library, with its `math`."""
    needed = [symbol.name for symbol in module.functions if symbol.is_declaration]
    functions = {name for name in needed if not (name.startswith("llvm.") or hasattr(math, name.removesuffix("f")))}
    return functions | {symbol.name for symbol in module.global_variables if symbol.name.startswith("numba.dynamic")}


@global_compiler_lock
def _optimised(kernel: Routine, arguments: tuple[Any, ...]) -> tuple[Entry, Any]:
    function = lowered(kernel, arguments)
    entry = Entry(function)
    module = _linked(entry, function.library)
    # Optimising drops what is never reached. What it adds, such as macOS's memset_pattern16, is in the C library.
    suspects = _foreign_symbols(module)
    _optimise(module)
    if foreign := suspects & _foreign_symbols(module):
        raise TypeError(f"{kernel.__name__} needs {', '.join(sorted(foreign))}, which a kernel cannot use.")
    return entry, module


def compile_kernel(kernel: Routine, arguments: tuple[Any, ...]) -> Compiled:
    """Compile a kernel for the types of some arguments, and for this processor."""
    entry, module = _optimised(kernel, arguments)
    return Compiled(_target_machine().emit_object(module), entry.result_words, entry.returns_tuple)


def assembly_of(kernel: Routine, arguments: tuple[Any, ...]) -> str:
    """Show the instructions that `compile_kernel` gives."""
    _, module = _optimised(kernel, arguments)
    return _target_machine().emit_assembly(module)
