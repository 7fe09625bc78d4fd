"""Inferring what a source leaves unsaid: the objects' names, the missing cells and each column's scale."""
