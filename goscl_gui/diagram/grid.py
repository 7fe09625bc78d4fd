"""The grid on which nodes stand."""

GRID = 10.0
"""The step of snapping. Every layout puts its nodes on multiples of it."""
APART = 20.0
"""The least distance between the centres of two nodes, and the least that a drag leaves an edge to descend."""
