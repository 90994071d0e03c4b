"""Keys, mouse and gamepads, turned into menu commands and paddle moves."""
