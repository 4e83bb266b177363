"""The narrator's voice: lines rendered ahead to files, then played one at a time over cues and ambience."""
