"""Starting the program and putting its window together."""
