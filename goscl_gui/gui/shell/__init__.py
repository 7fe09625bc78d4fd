"""The window's frame: its menus, toolbar, panels, status bar and start page."""
