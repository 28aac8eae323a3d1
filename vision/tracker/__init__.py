"""From timestamped frames to rests, and to what may have happened between them. It knows no game.

frames -> watcher (what moves, and is it a hand?) -> tracker (read the dice once they lie still) -> follow (which die is
which, and did it tumble?) -> rests -> explain (a fate for each die, with probabilities) -> changes (which rests count).
"""
