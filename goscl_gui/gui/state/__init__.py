"""The document's store, with its edit queue and undo stack, and the job runner."""
