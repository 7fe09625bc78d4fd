"""The list that most panels show, with its sorting, copying and export, and the list of objects."""
