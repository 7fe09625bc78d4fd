"""The kernels that place nodes and labels, and paint very large diagrams."""
