"""Game records: a deal and the moves made, as JSON. The format is in docs/records.md."""

from narrator.engine.records.read import BadRecord, replay
from narrator.engine.records.write import Recorder

__all__ = ["BadRecord", "Recorder", "replay"]
