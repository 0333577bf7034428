"""Puzzles about who knows what."""
