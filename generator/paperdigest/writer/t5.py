"""T5's arithmetic in NumPy, with our adapter folded in.

Transformers can also limit each next word to a set, but it needs PyTorch, which is several times the size of all else
that a digest installs. A test holds this to logits recorded from it.
"""

import json
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from safetensors.numpy import load_file

from paperdigest.analysis import models
from paperdigest.analysis.models import Floats
from paperdigest.writer import tokens

KeysAndValues = tuple[Floats, Floats]


class EncodedAbstract(NamedTuple):
    """One abstract as the decoder attends to it."""

    layers: list[KeysAndValues]  # each by head, token and size


class Model:
    def __init__(self, name: str) -> None:
        config = json.loads(tokens.model_file(name, "config.json").read_bytes())
        self.heads, self.depth = config["num_heads"], config["num_layers"]
        self.buckets, self.reach = config["relative_attention_num_buckets"], config["relative_attention_max_distance"]
        self.weights: dict[str, Any] = load_file(tokens.model_file(name, "model.safetensors"))
        adapter = models.arrays("adapter")
        for layer in (key.removesuffix(".up") for key in adapter if key.endswith(".up")):
            self.weights[f"{layer}.weight"] = (
                self.weights[f"{layer}.weight"] + adapter[f"{layer}.up"] @ adapter[f"{layer}.down"]
            )
        for key, value in self.weights.items():  # laid out as they are multiplied, which is quicker
            if ".layer." in key and value.ndim == 2 and "bias" not in key:
                self.weights[key] = np.asfortranarray(value)
        places = np.arange(tokens.MAX_PROMPT_TOKENS)
        self.encoder_bias = self._position_bias("encoder", places[None, :] - places[:, None])

    def read(self, prompt: list[int]) -> EncodedAbstract:
        states = self.weights["shared.weight"][prompt]
        bias = np.ascontiguousarray(self.encoder_bias[:, : len(prompt), : len(prompt)])
        for number in range(self.depth):
            layer = f"encoder.block.{number}.layer"
            normed = self._norm(states, f"{layer}.0.layer_norm")
            query, key, value = (self._by_head(normed, f"{layer}.0.SelfAttention.{part}") for part in "qkv")
            states = states + self._linear(_joined(_attend(query, key, value, bias)), f"{layer}.0.SelfAttention.o")
            states = states + self._feed_forward(states, f"{layer}.1")
        states = self._norm(states, "encoder.final_layer_norm")
        names = (f"decoder.block.{number}.layer.1.EncDecAttention" for number in range(self.depth))
        return EncodedAbstract(
            [(self._by_head(states, f"{name}.k"), self._by_head(states, f"{name}.v")) for name in names]
        )

    def step(
        self, last: list[int], past: list[KeysAndValues], sources: list[tuple[EncodedAbstract, slice]]
    ) -> tuple[Floats, list[KeysAndValues]]:
        """One more token for each row. `sources` says which rows belong to which abstract."""
        states, grown = self.weights["shared.weight"][last], []
        length = past[0][0].shape[2] + 1 if past else 1
        bias = self._position_bias("decoder", np.arange(1 - length, 1)[None, :])
        for number in range(self.depth):
            layer = f"decoder.block.{number}.layer"
            normed = self._norm(states, f"{layer}.0.layer_norm")
            query, key, value = (
                self._linear(normed, f"{layer}.0.SelfAttention.{part}").reshape(len(last), self.heads, 1, -1)
                for part in "qkv"
            )
            if past:
                key, value = (np.concatenate(pair, axis=2) for pair in zip(past[number], (key, value), strict=True))
            grown.append((key, value))
            states = states + self._linear(
                _attend(query, key, value, bias).reshape(len(last), -1), f"{layer}.0.SelfAttention.o"
            )
            query = self._by_head(self._norm(states, f"{layer}.1.layer_norm"), f"{layer}.1.EncDecAttention.q")
            seen = np.concatenate(
                [_attend(query[:, rows], *source.layers[number], 0) for source, rows in sources], axis=1
            )
            states = states + self._linear(_joined(seen), f"{layer}.1.EncDecAttention.o")
            states = states + self._feed_forward(states, f"{layer}.2")
        return self._norm(states, "decoder.final_layer_norm"), grown

    def outputs(self, allowed: list[int]) -> Floats:
        """What turns the states of `step` into a score for each of these tokens."""
        rows: Floats = self.weights["lm_head.weight"][allowed].T
        return rows

    def _linear(self, states: Floats, name: str) -> Any:
        return states @ self.weights[f"{name}.weight"].T

    def _by_head(self, states: Floats, name: str) -> Any:
        return np.ascontiguousarray(self._linear(states, name).reshape(len(states), self.heads, -1).swapaxes(0, 1))

    def _norm(self, states: Floats, name: str) -> Any:
        return states / np.sqrt((states * states).mean(axis=-1, keepdims=True) + 1e-6) * self.weights[f"{name}.weight"]

    def _feed_forward(self, states: Floats, layer: str) -> Any:
        normed = self._norm(states, f"{layer}.layer_norm")
        gate, value = (self._linear(normed, f"{layer}.DenseReluDense.{part}") for part in ("wi_0", "wi_1"))
        gelu = 0.5 * gate * (1 + np.tanh(0.7978846 * gate * (1 + 0.044715 * gate * gate)))
        return self._linear(gelu * value, f"{layer}.DenseReluDense.wo")

    def _position_bias(self, side: str, offsets: Any) -> Any:
        """Near offsets have a bucket each, and far ones share them. The decoder needs none for looking ahead."""
        buckets = self.buckets // 2 if side == "encoder" else self.buckets
        distance, exact = np.abs(offsets), buckets // 2
        far = exact + (np.log(np.maximum(distance, 1) / exact) / np.log(self.reach / exact) * exact + 1e-6).astype(int)
        bucket = np.where(distance < exact, distance, np.minimum(far, buckets - 1)) + buckets * (offsets > 0)
        table = self.weights[f"{side}.block.0.layer.0.SelfAttention.relative_attention_bias.weight"]
        return np.ascontiguousarray(table[bucket].transpose(2, 0, 1))


@cache
def load(name: str) -> Model:
    return Model(name)


def _attend(query: Floats, keys: Floats, values: Floats, bias: Any) -> Any:
    scores = query @ keys.swapaxes(-1, -2)
    scores += bias
    scores -= scores.max(axis=-1, keepdims=True)
    np.exp(scores.clip(-30, 0, out=scores), out=scores)  # smaller shares would be slow to multiply
    return scores @ values / scores.sum(axis=-1, keepdims=True)


def _joined(by_head: Floats) -> Floats:
    return by_head.swapaxes(0, 1).reshape(by_head.shape[1], -1)
