"""The views of the History page."""
