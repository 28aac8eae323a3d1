"""Start a game, or try a sample."""

from dicecam.web import setting_up

setting_up.page()
