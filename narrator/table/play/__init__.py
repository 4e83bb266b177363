"""The game being played: its open ask, the spoken tally, bots, pausing and undo."""
