"""What the user is working on, its edits and its project file."""
