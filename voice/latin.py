"""Any script in Latin letters, which are all that an English voice can read or a recogniser write."""

import re
from itertools import pairwise
from unicodedata import category

from anyascii import anyascii


def latin(text: str) -> str:
    return "".join(
        # Arabic, Hebrew, Thai and India's scripts leave vowels out, and "mhmd" would be spelt, not said.
        _spelt(sign) + "a" * (_is_consonant(sign) and _is_consonant(following))
        for sign, following in pairwise(f"{text} ")
    )


def _spelt(sign: str) -> str:
    spelt = anyascii(sign)
    if category(sign) == "Lo":  # a letter with no case; a capital then begins a Chinese or Korean syllable
        return " " * spelt.istitle() + spelt.strip("`'")
    return re.sub(r":(.+):", r" \1", spelt)  # an emoji's name


def _is_consonant(sign: str) -> bool:
    return category(sign) == "Lo" and not re.search("[aeiouy]", anyascii(sign).lower())
