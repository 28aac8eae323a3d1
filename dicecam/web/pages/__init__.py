"""One script for each page. `dicecam.web.navigation` lists them."""
