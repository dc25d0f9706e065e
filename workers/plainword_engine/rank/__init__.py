"""Substitute ranking."""
