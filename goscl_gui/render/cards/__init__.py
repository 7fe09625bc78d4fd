"""Concepts as boxes that say what they are: the parts of a card, and a board of them."""
