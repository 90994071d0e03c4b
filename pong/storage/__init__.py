"""The user's folders, safe writing, and the file of best results."""
