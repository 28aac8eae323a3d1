"""Spill & Spell."""
