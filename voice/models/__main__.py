"""Converts a model's downloaded weights. `Model.fetch` runs this, and shows the last line of any failure."""

import json
import sys
from pathlib import Path

from narrator.refusal import Refusal
from voice.libraries import loading

try:
    with loading():
        from voice.models.convert import convert_whisper
        from voice.models.convert_sentences import convert_sentence_model
except Refusal as refusal:
    sys.exit(str(refusal))
source, target = map(Path, sys.argv[1:])
kind = json.loads((source / "config.json").read_bytes())["model_type"]
{"whisper": convert_whisper, "bert": convert_sentence_model}[kind](source, target)
