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
from voice.hearing.whisper.search import search
from voice.hearing.whisper.tree import TokenTree
from voice.samples import Samples

TOKENS_A_SECOND = 6  # at the most


class Whisper:
    name = "whisper"

    def __init__(self, folder: Path) -> None:
        self._network = Network(folder)
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._lexicon = lru_cache(maxsize=8)(partial(Lexicon, tokenizer))

    def knows(self, name: str) -> bool:
        return bool(romanised(name))

    def read(self, utterance: Samples, grammar: Grammar) -> Readings:
        lexicon = self._lexicon(grammar)
        prompt = lexicon.tokens(f"<|startofprev|> {grammar.hint}<|startoftranscript|><|notimestamps|>")
        tree = TokenTree(self._network, self._network.encode(utterance), prompt)
        seconds = len(utterance) / RATE
        steps = int(TOKENS_A_SECOND * (1 + seconds))
        return weigh(search(tree, lexicon, steps, partial(credit, grammar, seconds)), grammar, seconds)
