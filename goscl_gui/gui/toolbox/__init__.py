"""The classical toolbox in the window: exploration, structure, and tables that are made from others."""
