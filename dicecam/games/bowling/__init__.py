"""Bowl and Score."""
