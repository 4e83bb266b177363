"""The phone page and the table screen. Draws views; knows no game."""
