"""Many texts tried against one sound, side by side, sharing the work on what they have in common."""

from collections.abc import Sequence

import numpy as np

from voice.hearing.whisper.network import Arrays, Floats, Network

ROOT = -1  # the parent of a text's first token

Extension = tuple[int, int]  # a node, and a token to put after it


class TokenTree:
    """A node is a token, numbered in the order of adding."""

    def __init__(self, network: Network, sound: Arrays, prompt: Sequence[int]) -> None:
        self._network = network
        self._sound = sound
        self._text: Arrays = {}
        self._ancestors: dict[int, list[int]] = {ROOT: []}
        self._known: dict[Extension, tuple[int, Floats]] = {}
        last = len(prompt) - 1
        (log_probs,) = self._add(list(enumerate(prompt, start=ROOT)), wanted=[last])
        self.start = (last, log_probs)

    def extend(self, extensions: Sequence[Extension]) -> list[tuple[int, Floats]]:
        """Adds each token after its node. Gives the new node, and the log-probability of every next token."""
        if new := [extension for extension in extensions if extension not in self._known]:
            first = len(self._ancestors) - 1
            self._known |= zip(new, enumerate(self._add(new, range(len(new))), start=first), strict=True)
        return [self._known[extension] for extension in extensions]

    def _add(self, extensions: Sequence[Extension], wanted: Sequence[int]) -> Floats:
        first = len(self._ancestors) - 1
        mask = np.full((len(extensions), first + len(extensions)), -np.inf, np.float32)
        for node, (parent, _) in enumerate(extensions, start=first):
            self._ancestors[node] = [*self._ancestors[parent], node]
            mask[node - first, self._ancestors[node]] = 0
        self._text, log_probs = self._network.decode(
            self._sound,
            self._text,
            tokens=np.array([token for _, token in extensions], np.int64),
            positions=np.array([len(self._ancestors[parent]) for parent, _ in extensions], np.int64),
            mask=mask,
            wanted=np.array(wanted, np.int64),
        )
        return log_probs
