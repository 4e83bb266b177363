"""Names in many scripts, as people type them."""

# ruff: noqa: RUF001

from hypothesis import strategies as st

ALPHABETS = [
    "aeinorstTBM",
    "ảễồứđĐơThng",
    "łšğışŁŞéüøan",
    "Иванольгдмй",
    "Νίκοςαλέξη",
    "王芳李明伟",
    "さくらケンタ",
    "김민준서연",
    "محدعليفطس",
    "שרהדונעי",
    "रमशकलनपय",
    "สมชายนพร",
    "ქეთინო",
    "አበከደሰ",
    "𝓣𝓪𝓿𝓲𝕭𝖊𝖓",
    "ⓣⓐⓥⓘ🅣🅐🅥🅘",
    "Ｔａｖｉᴛᴀᴠɪ",
]
APOSTROPHES = "'`\u00b4\u02bb\u02bc\u2018\u2019\u2032\uff07"
EMOJI = ["🐺", "🔥", "❤️", "👍🏽", "👨‍👩‍👧"]

in_any_script = st.sampled_from(ALPHABETS).flatmap(lambda letters: st.text(letters, min_size=2, max_size=8))
