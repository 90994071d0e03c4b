"""The Tour: its lesson, the screen before each rival, the match, its result, and the ending."""
