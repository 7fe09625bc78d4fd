"""Partial diagrams as cards: what each says, where it stands, and how edges go round."""
