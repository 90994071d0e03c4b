"""Scripts that make the assets and the generated docs. Run one with `python -m scripts.NAME`."""
