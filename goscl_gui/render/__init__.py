"""Painting a scene, on screen and to every export."""
