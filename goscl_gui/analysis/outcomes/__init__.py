"""The outcome: the one column or condition that the user cares about, and its figure among any objects."""
