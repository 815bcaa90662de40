"""Runs the neural model, keeping its key-value cache from one step to the next."""

import copy
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime

from predictor.neural.session import Session
from predictor.neural.shape import POSITIONS

Branch = tuple[int, ...]
"""Tokens that may follow the text."""

MOST_BRANCH_TOKENS = 64
SINK_TOKENS = 4
"""Attention rests on the first few tokens, and a model that loses them goes astray (Xiao et al. 2023)."""
_HIDDEN = -1e30


class Output(NamedTuple):
    """What the model makes of a text."""

    probabilities: np.ndarray
    """Of the next token."""
    state: np.ndarray
    """The last layer's hidden state."""


class Transformer:
    """A prepared model in ONNX Runtime, with its key-value cache."""

    def __init__(self, folder: Path) -> None:
        self._session = Session(folder)
        self.shape = self._session.shape
        self.fingerprint = self._session.fingerprint
        self._make_cache()

    def with_own_cache(self) -> Transformer:
        """The same weights, for reading another text."""
        twin = copy.copy(self)
        twin._make_cache()
        return twin

    def _make_cache(self) -> None:
        shape = self.shape
        self._cache = np.zeros(
            (shape.layers, 2, 1, shape.cached_heads, POSITIONS, shape.head_width), np.float32
        )
        self._binding = self._session.graph.io_binding()
        # Outputs come back in the order in which they were first bound.
        self._bind_results()
        for layer in range(shape.layers):
            for name, array in zip((f"keys{layer}", f"values{layer}"), self._cache[layer], strict=True):
                # With one buffer for the old cache and the new, a step copies nothing.
                shared = onnxruntime.OrtValue.ortvalue_from_numpy(array)
                self._binding.bind_ortvalue_input(name, shared)
                self._binding.bind_ortvalue_output(f"new_{name}", shared)
        self.tokens: list[int] = []
        """The text that the cache holds."""
        # Where the cache holds the last token of each branch, past the end of the text.
        self._slots: dict[Branch, int] = {}

    def _bind_results(self) -> None:
        """Their sizes change from step to step."""
        self._binding.bind_output("probabilities")
        self._binding.bind_output("states")

    def shared_with(self, tokens: Sequence[int]) -> int:
        """How many of a text's first tokens the cache holds."""
        return next(
            (n for n, (old, new) in enumerate(zip(self.tokens, tokens, strict=False)) if old != new),
            min(len(self.tokens), len(tokens)),
        )

    def align(self, tokens: Sequence[int]) -> list[int]:
        """Keeps as much of the cache as serves this text, and returns the tokens still to be run."""
        shared = self.shared_with(tokens)
        if shared == len(self.tokens) == len(tokens):
            return []
        if shared < len(self.tokens):
            del self.tokens[shared:]
        else:
            # The writer may have gone down a branch that has been run already.
            branch: Branch = ()
            while (
                len(self.tokens) < len(tokens)
                and (branch := (*branch, tokens[len(self.tokens)])) in self._slots
            ):
                self._cache[..., len(self.tokens), :] = self._cache[..., self._slots[branch], :]
                self.tokens.append(branch[-1])
        self._slots = {}
        return list(tokens[len(self.tokens) :])

    def unrun(self, branches: Sequence[Branch]) -> list[Branch]:
        """The branches and starts of branches that running them would compute, a token each."""
        starts = {branch[:end] for branch in branches for end in range(1, len(branch))}
        return sorted(starts.difference(self._slots).union(filter(None, branches)))

    def read(self, new: Sequence[int]) -> np.ndarray:
        """Adds `new` to the text, and gives the hidden state after each of its tokens."""
        self.run(new, [])
        states: np.ndarray = self._binding.get_outputs()[1].numpy()[0].copy()
        return states

    def run(self, new: Sequence[int], branches: Sequence[Branch]) -> list[Output]:
        """Adds `new` to the text, and gives the output after each branch.

        The empty branch is the text itself, and needs `new` tokens. All branches take one step
        together: each of their tokens sees the text and its own branch, but no other.
        """
        used = max(self._slots.values(), default=0) + 1 - len(self.tokens)
        if new or used + len(self.unrun(branches)) > MOST_BRANCH_TOKENS:
            self._slots = {}
        nodes = self.unrun(branches)
        tokens = [*new, *(node[-1] for node in nodes)]
        start = max(self._slots.values(), default=len(self.tokens) - 1) + 1
        text_end, length = len(self.tokens) + len(new), start + len(tokens)
        rows = {node: row for row, node in enumerate([(), *nodes], start=len(new) - 1)}
        self._slots |= {node: start + rows[node] for node in nodes}
        mask = np.zeros((len(tokens), length), np.float32)
        mask[:, text_end:] = _HIDDEN
        for node in nodes:
            mask[rows[node], [self._slots[node[:end]] for end in range(1, len(node) + 1)]] = 0
        inputs = {
            "embedded": self._session.embedded(tokens),
            "positions": np.array(
                [[*range(len(self.tokens), text_end), *(text_end - 1 + len(node) for node in nodes)]],
                np.int64,
            ),
            "mask": mask[None, None],
            "wanted": np.array([rows[branch] for branch in branches] or [0], np.int64),
            "last": np.array([length - 1], np.int32),
            "length": np.array(length, np.int32),
        }
        for name, array in inputs.items():
            self._binding.bind_cpu_input(name, array)
        self._bind_results()
        self._session.graph.run_with_iobinding(self._binding)
        self.tokens += new
        probabilities, states = (result.numpy()[0] for result in self._binding.get_outputs()[:2])
        return [
            Output(probabilities[place].copy(), states[rows[branch]].copy())
            for place, branch in enumerate(branches)
        ]

    def drop_oldest(self, count: int) -> None:
        """Makes room without reading the rest again. The `SINK_TOKENS` stay."""
        kept = self._cache[..., SINK_TOKENS + count : len(self.tokens), :]
        cos, sin = self.shape.rotation(np.array([-count]))
        for layer, moved in zip(self._cache, kept, strict=True):
            first, second = np.split(moved[0], 2, axis=-1)
            target = layer[..., SINK_TOKENS : len(self.tokens) - count, :]
            target[0] = np.concatenate([first * cos - second * sin, second * cos + first * sin], axis=-1)
            target[1] = moved[1]
        del self.tokens[SINK_TOKENS : SINK_TOKENS + count]
        self._slots = {}
