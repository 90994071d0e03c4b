"""The only loop that steps a match, and what watches it."""
