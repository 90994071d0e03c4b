"""What screens are built from: the canvas, menus and input."""
