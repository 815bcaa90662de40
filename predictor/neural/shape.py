"""The sizes of a Llama-style model."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from predictor.errors import NeuralError
from predictor.translation import tr

POSITIONS = 768
"""The most tokens that the neural model holds at once."""


@dataclass(frozen=True)
class Shape:
    layers: int
    width: int
    heads: int
    cached_heads: int
    tokens: int
    first_token: int
    epsilon: float
    rotary_base: float

    @classmethod
    def from_config(cls, config: dict[str, Any]) -> Self:
        unsupported = ("rope_scaling", "attention_bias", "mlp_bias")
        if config.get("model_type") != "llama" or any(map(config.get, unsupported)):
            raise NeuralError(tr("Only plain Llama-style models, such as SmolLM2, can be used."))
        return cls(
            layers=config["num_hidden_layers"],
            width=config["hidden_size"],
            heads=config["num_attention_heads"],
            cached_heads=config["num_key_value_heads"],
            tokens=config["vocab_size"],
            first_token=config["bos_token_id"],
            epsilon=float(config["rms_norm_eps"]),
            rotary_base=float(config.get("rope_parameters", config)["rope_theta"]),
        )

    @property
    def head_width(self) -> int:
        return self.width // self.heads

    def rotation(self, positions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The cosines and sines that mark a query or key with its position."""
        angles = np.outer(
            positions, self.rotary_base ** (-np.arange(0, self.head_width, 2) / self.head_width)
        )
        return np.cos(angles).astype(np.float32), np.sin(angles).astype(np.float32)
