"""What many balls need: finding neighbours, looking ahead, and contacts that come at once."""
