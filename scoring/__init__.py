"""Dice to points. Pure: no pixels, database or page."""
