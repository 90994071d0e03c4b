"""Ways of playing, with their records and progress. None of them needs a window."""
