import io
import json
import subprocess

import numpy as np
import pytest
import soundfile
import soxr

from narrator.cli import main


def printed(capsys):
    return [json.loads(line)["heard"] for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize(
    ("kind", "line", "heard"),
    [
        ("command", b"narrator, more time", [{"command": "more_time"}]),
        ("tally", b"Jose 3, Red two, that's all", [{"tally": {"José": 3, "Siobhan": 2}}, {"done": True}]),
        ("tally", b"John three", []),
        ("confirm", b"No, Red has four", [{"confirm": False}, {"tally": {"Siobhan": 4}}]),
        ("command", b"Narrator, who's left?", [{"question": "alive"}]),
        ("command", b"Narrator, what does the witch do?", [{"question": "role", "about": "witch"}]),
        ("command", b"Narrator, we vote out Red", [{"verdict": "Siobhan"}]),
        ("command", b"Narrator, we vote out nobody", [{"verdict": None}]),
        ("command", b"Narrator", []),
        ("count", b"zero", [{"count": 0}]),
        ("confirm", b"no", [{"confirm": False}]),
        ("confirm", b"\xff\xfe not text", []),
    ],
)
def test_each_line_of_text_gives_a_line_of_json(kind, line, heard, monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("NARRATOR_MODELS", str(tmp_path))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(line + b"\n\n")))
    assert main(["hear", "--text", "--expect", kind, "--players", "José,Siobhan=Red,Jon,John"]) == 0
    assert printed(capsys) == [heard, []]


@pytest.mark.speech
def test_each_sound_file_gives_a_line_of_json(tmp_path, capsys):
    spoken, stereo, empty = (str(tmp_path / name) for name in ("spoken.wav", "stereo.flac", "empty.wav"))
    subprocess.run(["espeak-ng", "-v", "en-us", "-s", "150", "-w", spoken, "Narrator, repeat."], check=True)
    samples, rate = soundfile.read(spoken)
    soundfile.write(stereo, soxr.resample(np.stack([samples, samples], axis=1) / 2, rate, 48000), 48000)
    soundfile.write(empty, np.zeros(0), 8000)
    assert main(["hear", "--ears", "whisper", spoken, empty, stereo]) == 0
    assert printed(capsys) == [[{"command": "repeat"}], [], [{"command": "repeat"}]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "either sound files or --text"),
        (["missing.wav"], "missing.wav does not exist"),
        ([__file__], "not a sound file"),
        (["--text", "--players", "Anna,,Ben"], "different names"),
        (["--text", "--players", "Anna, anna"], "different names"),
        (["--text", "--players", ",".join(map(str, range(31)))], "at most 30"),
        (["--text", "--expect", "tally"], "needs names"),
        (["--text", "--wake", "!"], "wake word"),
    ],
)
def test_bad_input_gets_a_plain_message(arguments, message, capsys):
    assert main(["hear", "--ears", "whisper", *arguments]) == 1
    assert message in capsys.readouterr().err
