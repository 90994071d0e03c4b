"""What the game is made of that is data and not code."""
