"""A camera scorer for Bowl and Score and Spill & Spell.

The names in `__all__` are the Python API. Everything else, `vision` and `scoring` too, is internal.
"""

from dicecam.api import read_photo, score_bowl, score_spell

__all__ = ["read_photo", "score_bowl", "score_spell"]
