"""The rules of Pong. They never draw, play a sound or read a clock."""
