"""One live table, for any game: guests, clock, narration, journal and views."""
