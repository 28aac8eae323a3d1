"""Rendering, training, export and evaluation. The app never imports this."""
