"""Who is seated: guests and their names, the lobby, and how a phone gets or takes over a seat."""
