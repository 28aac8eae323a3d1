"""What is made from the stored games: statistics, the night's standings, and files to take away."""
