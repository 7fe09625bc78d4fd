"""A scene on the canvas."""
