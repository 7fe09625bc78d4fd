"""Compiling kernels with numba, keeping and running their code, and the machine operations that they use."""
