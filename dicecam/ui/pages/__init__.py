"""One script for each page. `dicecam.ui.navigation` lists them."""
