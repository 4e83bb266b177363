"""A grammar's words as Whisper's tokens."""

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product

from tokenizers import Tokenizer

from voice.hearing.grammar import Grammar
from voice.hearing.words import Words
from voice.language import Spelling

PUNCTUATION = [",", ".", "!", "?", ":", ";", "...", " -"]


@dataclass(eq=False)
class Prefix:
    """The first tokens of some words."""

    onward: dict[int, "Prefix"] = field(default_factory=dict)
    spells: Words = ()  # where they are a whole word already


class Lexicon:
    def __init__(self, tokenizer: Tokenizer, spelling: Spelling, grammar: Grammar) -> None:
        self.grammar = grammar
        self._tokenizer = tokenizer
        (self.end,) = self.tokens("<|endoftext|>")
        marks = (*PUNCTUATION, *spelling.punctuation, grammar.after_name)
        self.punctuation = [self.tokens(mark)[0] for mark in marks if mark]
        self._openings = ["", *spelling.opening_marks]
        self._prefixes = lru_cache(maxsize=256)(self._build)

    def tokens(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def text(self, tokens: list[int]) -> str:
        return str(self._tokenizer.decode(tokens))

    def words(self, tokens: list[int]) -> Words:
        return self.grammar.spell_out(self.text(tokens))

    def after(self, said: Words) -> Prefix:
        """Every way to write a word that may come next."""
        return self._prefixes(self.grammar.following(said))

    def _build(self, legal: frozenset[str]) -> Prefix:
        root = Prefix()
        for word in sorted(legal):
            for written in (word, *self.grammar.written.get(word, ())):
                for opening, cased in product(self._openings, (written, written[0].upper() + written[1:])):
                    prefix = root
                    for token in self.tokens(f" {opening}{cased}"):
                        prefix = prefix.onward.setdefault(token, Prefix())
                    prefix.spells = self.grammar.spell_out(written)
        return root
