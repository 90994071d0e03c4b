"""Drills: a ball machine feeds you, and you send the ball at targets."""
