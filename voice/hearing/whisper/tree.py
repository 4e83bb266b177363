"""Many texts tried against one sound, side by side, sharing the work on what they have in common."""

from collections.abc import Sequence

import numpy as np

from voice.hearing.whisper.network import Arrays, Floats, Network

ROOT = -1  # the parent of a text's first token


class Tree:
    """A node is a token, numbered in the order of adding."""

    def __init__(self, network: Network, sound: Arrays, prompt: Sequence[int]) -> None:
        self._network = network
        self._sound = sound
        self._text: Arrays = {}
        self._lineages: dict[int, list[int]] = {ROOT: []}
        last = len(prompt) - 1
        (forecast,) = self._add(list(enumerate(prompt, start=ROOT)), wanted=[last])
        self.start = (last, forecast)

    def grow(self, shoots: Sequence[tuple[int, int]]) -> list[tuple[int, Floats]]:
        """Adds each token after its node. Gives the new node, and the log-probability of every next token."""
        first = len(self._lineages) - 1
        return list(enumerate(self._add(shoots, wanted=range(len(shoots))), start=first))

    def _add(self, shoots: Sequence[tuple[int, int]], wanted: Sequence[int]) -> Floats:
        first = len(self._lineages) - 1
        mask = np.full((len(shoots), first + len(shoots)), -np.inf, np.float32)
        for node, (parent, _) in enumerate(shoots, start=first):
            self._lineages[node] = [*self._lineages[parent], node]
            mask[node - first, self._lineages[node]] = 0
        self._text, forecasts = self._network.decode(
            self._sound,
            self._text,
            tokens=np.array([token for _, token in shoots], np.int64),
            positions=np.array([len(self._lineages[parent]) for parent, _ in shoots], np.int64),
            mask=mask,
            wanted=np.array(wanted, np.int64),
        )
        return forecasts
