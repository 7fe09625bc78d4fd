"""The table of layouts."""

LAYOUTS = {
    "auto": ("Automatic", "The best of the others"),
    "additive": ("Additive", "A direction for each condition, so that cubes look like cubes"),
    "untangled": ("Untangled", "Few crossings and few slopes"),
    "layered": ("Layered", "In rows; quick for thousands of concepts"),
}
"""Each layout's title and what it is good for. The menu and the command offer what is listed here."""
