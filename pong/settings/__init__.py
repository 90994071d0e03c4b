"""The settings: their schema, the presets, and finding, reading and saving the file."""
