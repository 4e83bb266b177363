"""Whisper, asked how likely each legal phrase is and never for a free transcript."""
