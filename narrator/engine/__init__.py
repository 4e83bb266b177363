"""Plays any game with no clock: the stepper, set-ups, bots, simulation and records."""
