"""The base model's files, and words as its tokens."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from pathlib import Path

from huggingface_hub import hf_hub_download
from sentencepiece import SentencePieceProcessor

BASE_MODEL = "google/flan-t5-small"
_REVISIONS = {BASE_MODEL: "0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab"}  # which the adapter was fitted on
START, END, UNKNOWN = 0, 1, 2
MAX_PROMPT_TOKENS, MAX_HEADLINE_TOKENS = 480, 36

Spell = Callable[[str], tuple[int, ...]]


def model_file(model: str, name: str) -> Path:
    """`model` is a folder, or a name on Hugging Face."""
    return (
        Path(model, name)
        if Path(model).is_dir()
        else Path(hf_hub_download(model, name, revision=_REVISIONS.get(model)))
    )


@cache
def speller(model: str) -> Spell:
    tokenizer = SentencePieceProcessor(str(model_file(model, "spiece.model")))

    @lru_cache(maxsize=50_000)
    def spell(word: str) -> tuple[int, ...]:
        return tuple(tokenizer.encode(word))

    return spell


def of_words(words: Iterable[str], spell: Spell) -> list[int]:
    return [token for word in words for token in spell(word)]


def of_prompt(prompt: str, spell: Spell) -> list[int]:
    return [*of_words(prompt.split(), spell)[: MAX_PROMPT_TOKENS - 1], END]


def allowed(words: Iterable[str], spell: Spell) -> list[int]:
    """The tokens that the model chooses among, in training as in use."""
    return sorted({END, *of_words(words, spell)} - {UNKNOWN})
