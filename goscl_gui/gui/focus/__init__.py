"""The Focus view in the window."""
