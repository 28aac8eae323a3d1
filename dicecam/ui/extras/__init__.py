"""Best play, odds, the check on the dice and the night's recap on the pages. `dicecam.ui.hooks` says where."""
