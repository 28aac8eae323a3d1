"""A game is its list of events. Everything else about it is computed from that list, with no clock and no database."""
