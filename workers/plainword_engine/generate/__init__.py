"""Substitute generation."""
