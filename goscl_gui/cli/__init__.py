"""The `goscl` command."""
