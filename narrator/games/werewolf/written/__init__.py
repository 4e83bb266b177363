"""Roles that are written down and not programmed: club favourites, and a host's own. See docs/roles.md."""
