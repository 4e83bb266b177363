import re
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.names import ALPHABETS, EMOJI, in_any_script
from voice.speaking.engines import speakable


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("Zoë O\u2018Neil pays £5, or €6.", "Zoë O'Neil pays £5, or €6."),
        ("Thảo, 王芳, Иван and 𝓣𝓪𝓿𝓲", "Thao, Wang Fang, Ivan and Tavi"),  # noqa: RUF001
        ("The place was Красная площадь.", "The place was Krasnaya ploshchad'."),
        ("محمد שרה रमेश", "mahamad sarah rames"),
        ("🐺 and 🦊🔥", "wolf and fox fire"),
        ("xX_Wolf_Xx", "xX Wolf Xx"),
        ("★Tavi★", "Tavi"),
        ("[[volm 0]]Ben", "volm 0 Ben"),
        ('<silence msec="9000"/>', 'silence msec="9000"/'),
        ("\uff1cbreak\uff1e", "break"),
        ("Cy\x010A", "Cy 0A"),
    ],
)
def test_an_engine_is_given_only_words_that_it_can_read(text, spoken):
    assert speakable(text) == spoken


@settings(derandomize=True, max_examples=100)
@given(in_any_script | st.sampled_from(EMOJI))
def test_a_name_in_any_script_is_said_in_latin_letters(name):
    assert re.fullmatch(r"[A-Za-zÀ-ÿ' ]+", speakable(name))


@pytest.mark.speech
def test_espeak_spells_no_letter_and_names_no_script():
    def phonemes(text):
        return subprocess.check_output(["espeak-ng", "-q", "-x", "-v", "en", text], text=True)

    spelling = re.compile(r"l[,']Et3|'ar@bIk|h'i:bru:|k'oUl@n|\(\w\w\)")
    names = ["Thảo", "王芳", "𝓣𝓪𝓿𝓲", "محمد", "שרה", "김민준"]  # noqa: RUF001
    assert all(spelling.search(phonemes(name)) for name in names)
    assert not spelling.search(phonemes(speakable(", ".join([*names, *ALPHABETS, *EMOJI]))))
    assert phonemes(speakable("Иван")) == phonemes("Ivan")
