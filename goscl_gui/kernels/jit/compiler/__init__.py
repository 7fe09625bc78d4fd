"""From a kernel's source to machine code. Only this package imports numba, and only compiling imports this package."""
