"""Start a game, or try a sample."""

from dicecam.ui import setting_up

setting_up.page()
