"""Speaking to the room and hearing it. Knows no game."""
