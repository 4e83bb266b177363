"""The subprocess in which speech engines run: a JSON request a line in, a JSON reply a line out.

Engines hang, crash and insist on the main thread. Out here that costs one line, not the game.
"""

import contextlib
import functools
import json
import os
import sys
import wave
from pathlib import Path
from typing import Any

WORDS_A_MINUTE = 160  # pyttsx3's own 200 is a newsreader's pace
BREATH_SECONDS = 0.35  # between sentences


@functools.cache
def _system() -> Any:
    import pyttsx3

    return pyttsx3.init()


def system_voices() -> list[dict[str, str]]:
    return [
        {"id": str(voice.id), "name": str(voice.name), "language": str(next(iter(voice.languages), ""))}
        for voice in _system().getProperty("voices")
    ]


def system_speech(text: str, voice: str | None, pace: float, path: str) -> None:
    engine = _system()
    if voice:
        engine.setProperty("voice", voice)
    engine.setProperty("rate", round(WORDS_A_MINUTE * pace))
    engine.save_to_file(text, path)
    if engine.driver_name == "espeak":
        # Its `runAndWait` returns before the file is written, and on a busy machine may cancel the rate.
        engine.startLoop()
    else:
        engine.runAndWait()


def piper_speech(text: str, voice: str, pace: float, path: str) -> None:
    from piper import SynthesisConfig

    piper = _piper(voice)
    rate = piper.config.sample_rate
    with wave.open(path, "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        for sentence in piper.synthesize(text, SynthesisConfig(length_scale=1.05 / pace)):
            file.writeframes(sentence.audio_int16_bytes + b"\0\0" * int(rate * BREATH_SECONDS / pace))


@functools.lru_cache(maxsize=1)
def _piper(model: str) -> Any:
    import onnxruntime
    from piper import PiperConfig, PiperVoice

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # `PiperVoice.load` would take every core from the recogniser
    config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
    return PiperVoice(onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"]), config)


def serve() -> None:
    jobs: dict[str, Any] = {job.__name__: job for job in (system_voices, system_speech, piper_speech)}
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)  # engines print as they work, from native code too
    with contextlib.suppress(Exception):  # Piper can do without it
        _system()  # while the first request is still to come
    for line in sys.stdin:
        job, arguments = json.loads(line)
        print(json.dumps(jobs[job](**arguments)), file=replies, flush=True)
    os._exit(0)  # espeak can abort when it is shut down politely


if __name__ == "__main__":
    serve()
