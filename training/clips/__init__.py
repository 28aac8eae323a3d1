"""Clips of games, composed from rendered stills and sprites in artwork that training never sees."""
