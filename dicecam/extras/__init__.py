"""What paper cannot do: best play, odds, the check on the dice and the night's recap, from stored games.

Nothing here changes a score. The sums are in `scoring`, and the pages in `dicecam.ui.extras`.
"""
