"""The commands that build the shipped weights."""
