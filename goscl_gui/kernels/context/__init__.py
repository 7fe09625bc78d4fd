"""A table as bits: its derivation operators, its neighbours by LOA, and its reduced forms."""
