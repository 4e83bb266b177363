"""Whisper, asked how likely each listed phrase is, and only then for a transcript."""
