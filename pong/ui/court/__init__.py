"""The picture of a match. The live game, the replay and the title screen all share it."""
