"""What the kinds of scale share: their base classes, and the reading of schema keys."""
