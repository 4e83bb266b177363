"""Table Narrator: the rules of the games, the live table, and the command line."""
