"""The scoreboard at /tv: a plain page for any screen, drawn on the server once for each change."""
