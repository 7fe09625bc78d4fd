"""Fields that take what people type, and dialogs that remember it."""
