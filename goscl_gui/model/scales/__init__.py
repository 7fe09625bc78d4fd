"""Scales: a module for each kind, and the one registry of them.

Code outside this package asks a scale what it can do, as `scale.Scale` lists it, and never which kind it is.
"""
