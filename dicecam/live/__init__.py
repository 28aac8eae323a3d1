"""Hands-free play: what the tracker saw, turned into moves and questions. No pages and no pixel logic."""
