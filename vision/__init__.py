"""Pixels to dice. Knows no game, player or page."""
