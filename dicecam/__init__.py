"""A camera scorer for Bowl and Score and Spill & Spell."""
