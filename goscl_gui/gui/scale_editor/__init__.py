"""The dialog that edits a column's scale, with a page for each kind that has settings."""
