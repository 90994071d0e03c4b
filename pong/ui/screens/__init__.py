"""One module a screen. Screens hold no rules."""
