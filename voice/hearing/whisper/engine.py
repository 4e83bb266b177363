"""The recogniser: encodes an utterance, searches the grammar, and weighs what it finds."""

from functools import lru_cache, partial
from pathlib import Path

from tokenizers import Tokenizer

from voice.hearing.grammar import Grammar
from voice.hearing.names import romanised
from voice.hearing.recogniser import RATE, Readings
from voice.hearing.whisper.lexicon import Lexicon
from voice.hearing.whisper.network import Network
from voice.hearing.whisper.odds import credit, weigh
from voice.hearing.whisper.search import likeliest, search
from voice.hearing.whisper.tree import TokenTree
from voice.hearing.whisper.window import ENGLISH_SINKS, MULTILINGUAL_SINKS
from voice.language import Spelling
from voice.samples import Samples

TOKENS_A_SECOND = 6  # at the most


class Whisper:
    name = "whisper"

    def __init__(self, folder: Path, spelling: Spelling | None = None) -> None:
        """The English model takes no `spelling`."""
        self._network = Network(folder, MULTILINGUAL_SINKS if spelling else ENGLISH_SINKS)
        self._task = f"<|{spelling.language}|><|transcribe|>" if spelling else ""
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._lexicon = lru_cache(maxsize=8)(partial(Lexicon, tokenizer, spelling or Spelling("en")))
        self._last: tuple[Samples, Grammar, list[TokenTree]] | None = None

    def knows(self, name: str) -> bool:
        return bool(romanised(name))

    def read(self, utterance: Samples, grammar: Grammar) -> Readings:
        """Each hint tilts Whisper its own way, so where there are several they must agree."""
        seconds = len(utterance) / RATE
        trees, lexicon = self._trees(utterance, grammar), self._lexicon(grammar)
        readings: Readings = {}
        for tree in trees:
            found = search(tree, lexicon, _most_tokens(utterance), partial(credit, grammar, seconds))
            for said, probability in weigh(found, grammar, seconds).items():
                readings[said] = readings.get(said, 0) + probability / len(trees)
        return readings

    def transcribe(self, utterance: Samples, grammar: Grammar) -> str:
        tree, lexicon = self._trees(utterance, grammar)[0], self._lexicon(grammar)
        return lexicon.text(likeliest(tree, lexicon.end, _most_tokens(utterance)))

    def _trees(self, utterance: Samples, grammar: Grammar) -> list[TokenTree]:
        """One for each hint. The last are kept: encoding is most of the work."""
        if not (self._last and self._last[0] is utterance and self._last[1] is grammar):
            sound, tokens = self._network.encode(utterance), self._lexicon(grammar).tokens
            start = f"<|startoftranscript|>{self._task}<|notimestamps|>"
            prompts = [tokens(f"<|startofprev|> {hint}{start}") for hint in grammar.hints]
            self._last = (utterance, grammar, [TokenTree(self._network, sound, each) for each in prompts])
        return self._last[2]


def _most_tokens(utterance: Samples) -> int:
    return int(TOKENS_A_SECOND * (1 + len(utterance) / RATE))
