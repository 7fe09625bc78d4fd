"""The Focus view: one concept, the way to it, and all that lies one condition away. Nothing here is built."""
