"""From timestamped frames to the rolls in them.

frames -> motion (is anything moving, and is it a hand?) -> votes (what the still frames agree on)
-> follow (which die is which) -> rests (the table, each time it settles) -> changes (what was thrown).
"""
