"""Compiling kernels with numba, keeping their code on disk, and the machine operations that they use."""
