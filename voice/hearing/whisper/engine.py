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
        self._last: tuple[Samples, Grammar, TokenTree] | None = None

    def knows(self, name: str) -> bool:
        return bool(romanised(name))

    def read(self, utterance: Samples, grammar: Grammar) -> Readings:
        seconds = len(utterance) / RATE
        tree, lexicon = self._tree(utterance, grammar), self._lexicon(grammar)
        found = search(tree, lexicon, _most_tokens(utterance), partial(credit, grammar, seconds))
        return weigh(found, grammar, seconds)

    def transcribe(self, utterance: Samples, grammar: Grammar) -> str:
        tree, lexicon = self._tree(utterance, grammar), self._lexicon(grammar)
        return lexicon.text(likeliest(tree, lexicon.end, _most_tokens(utterance)))

    def _tree(self, utterance: Samples, grammar: Grammar) -> TokenTree:
        """The last one is kept: encoding is most of the work."""
        if not (self._last and self._last[0] is utterance and self._last[1] is grammar):
            prompt = f"<|startofprev|> {grammar.hint}<|startoftranscript|>{self._task}<|notimestamps|>"
            sound = self._network.encode(utterance)
            self._last = (
                utterance,
                grammar,
                TokenTree(self._network, sound, self._lexicon(grammar).tokens(prompt)),
            )
        return self._last[2]


def _most_tokens(utterance: Samples) -> int:
    return int(TOKENS_A_SECOND * (1 + len(utterance) / RATE))
