"""Converts Whisper's downloaded weights. `Model.fetch` runs this, and shows the last line of any failure."""

import sys
from pathlib import Path

from narrator.refusal import Refusal
from voice.libraries import loading

try:
    with loading():
        from voice.models.convert import convert_whisper
except Refusal as refusal:
    sys.exit(str(refusal))
convert_whisper(Path(sys.argv[1]), Path(sys.argv[2]))
