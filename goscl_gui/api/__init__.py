"""The functions that `import goscl_gui` offers."""
