"""Fit the LoRA adapter with which flan-t5-small writes headlines: `python -m training.adapter ../shared`.

It learns only titles that can be spelled with their abstract's words, less any `Name:`, since that is all it may write.
"""

import argparse
import random
import re
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from peft import LoraConfig, get_peft_model
from torch.nn import functional
from transformers import T5ForConditionalGeneration

from paperdigest.analysis.language.text import FUNCTION_WORDS, Text
from paperdigest.writer import source, tokens
from training import files
from training.encoder import HELD_OUT

RANK, RATE, BATCH = 16, 1.6e-3, 8
FROZEN_LAYERS = 3  # of the encoder's eight, which saves their backward pass
MIN_WORDS = 6


class Example(NamedTuple):
    prompt: list[int]
    title: list[int]
    allowed: list[int]


def spelled(title: Text, lexicon: dict[str, str]) -> list[str]:
    """The title's longest side of a colon in the lexicon's words, or nothing if it needs others."""
    sides = [side.split() for side in " ".join(title.lower).split(" : ")]
    words, wanted, missing = [], max(sides, key=len)[::-1], 0
    while wanted:
        word = wanted.pop()
        joined = [word + glue + wanted[-1] for glue in ("-", "") if wanted]
        if compound := next((each for each in joined if each in lexicon and word not in FUNCTION_WORDS), ""):
            wanted.pop()
            words.append(lexicon[compound])
        elif known := lexicon.get(word) or lexicon.get(word.replace("-", "")):
            words.append(known)
        elif "-" in word.strip("-"):
            wanted += word.split("-")[::-1]
        elif word != "novel" and (words or not re.fullmatch(r"towards?", word)):
            # One modifier can go without harm to the grammar; a head, a verb or a comma cannot.
            is_modifier = wanted and wanted[-1] not in FUNCTION_WORDS and word.isalpha() and not word.endswith("ing")
            missing += 1 if is_modifier and word not in FUNCTION_WORDS and words[-1:] not in (["a"], ["an"]) else 2
    return words if missing < 2 and len(words) >= MIN_WORDS + missing else []


def examples(rows: list[dict[str, Any]], spell: tokens.Spell) -> Iterator[Example]:
    for row in rows:
        text = files.as_text(row["abstract"])
        kept = source.excerpt(text, source.CORE_WORDS)
        lexicon = source.lexicon(text, kept)
        title = tokens.of_words(spelled(files.as_text(row["title"]), lexicon), spell)
        if 0 < len(title) < tokens.MAX_HEADLINE_TOKENS and tokens.UNKNOWN not in title:
            prompt = tokens.of_prompt(source.prompt(text, kept), spell)
            yield Example(prompt, [*title, tokens.END], tokens.allowed(lexicon.values(), spell))


def batches(rows: list[dict[str, Any]], spell: tokens.Spell) -> Iterator[list[Example]]:
    """For ever, each of similar lengths so that little is padding."""
    shuffler = random.Random(0)
    while True:
        stream = examples(shuffler.sample(rows, len(rows)), spell)
        while pool := sorted(islice(stream, BATCH * 24), key=lambda example: len(example.prompt)):
            cut = [pool[start : start + BATCH] for start in range(0, len(pool), BATCH)]
            yield from shuffler.sample(cut, len(cut))


def _padded(rows: list[list[int]]) -> Any:
    return torch.nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], batch_first=True)


def _loss(model: Any, batch: list[Example]) -> Any:
    prompts = _padded([each.prompt for each in batch])
    read = model.encoder(input_ids=prompts, attention_mask=prompts > 0).last_hidden_state
    states = model.decoder(
        input_ids=_padded([[tokens.START, *each.title[:-1]] for each in batch]),
        encoder_hidden_states=read,
        encoder_attention_mask=prompts > 0,
        use_cache=False,
    ).last_hidden_state
    logits = [row[: len(e.title)] @ model.lm_head.weight[e.allowed].T for row, e in zip(states, batch, strict=True)]
    targets = [torch.tensor([each.allowed.index(token) for token in each.title]) for each in batch]
    return torch.cat(
        [functional.cross_entropy(*pair, reduction="none") for pair in zip(logits, targets, strict=True)]
    ).mean()


def _save(model: Any) -> None:
    """Under the names of the weights that they change, as `down` and `up`."""
    arrays = {
        name.replace("lora_A.default.weight", "down").replace("lora_B.default.weight", "up"): value.detach().numpy()
        for name, value in model.named_parameters()
        if value.requires_grad
    }
    files.save_arrays("adapter", {name: value.astype(np.float16) for name, value in arrays.items()})


def fit(shared: Path, minutes: float, checkpoint: Path) -> None:
    """Trains for so many minutes of the clock, and goes on from `checkpoint` if that exists."""
    torch.manual_seed(0)
    rows = files.corpus_rows(shared)
    rows = random.Random(0).sample(rows, len(rows))[HELD_OUT:]
    model = T5ForConditionalGeneration.from_pretrained(tokens.BASE_MODEL, dropout_rate=0.0)
    layers = rf"(decoder\.block\.\d|encoder\.block\.[{FROZEN_LAYERS}-7])\..*\.(q|k|v|o|wi_0|wi_1|wo)"
    get_peft_model(model, LoraConfig(r=RANK, lora_alpha=RANK, target_modules=layers))
    trained = {name: value for name, value in model.named_parameters() if value.requires_grad}
    optimiser = torch.optim.AdamW(trained.values(), weight_decay=0.01, fused=True)
    saved = torch.load(checkpoint) if checkpoint.exists() else {"step": 0, "seconds": 0}
    if saved["step"]:
        model.load_state_dict(saved["weights"], strict=False)
        optimiser.load_state_dict(saved["optimiser"])
    started, losses = time.monotonic() - saved["seconds"], []
    for step, batch in islice(enumerate(batches(rows, tokens.speller(tokens.BASE_MODEL)), 1), saved["step"], None):
        seconds = time.monotonic() - started
        left = 1 - seconds / 60 / minutes
        optimiser.param_groups[0]["lr"] = RATE * max(min(step / 30, 1, left / 0.8), 0)
        optimiser.zero_grad()
        loss = _loss(model, batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(trained.values(), 1.0)
        optimiser.step()
        losses.append(loss.item())
        if step % 50 == 0 or left <= 0:
            print(f"  {step * BATCH} papers, {seconds / 60:.1f} min: loss {np.mean(losses[-50:]):.3f}", flush=True)
            state = {"step": step, "seconds": seconds, "weights": trained, "optimiser": optimiser.state_dict()}
            torch.save(state, checkpoint)
            _save(model)
        if left <= 0:
            return


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m training.adapter", description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds corpus/")
    parser.add_argument("--minutes", type=float, default=100)
    parser.add_argument("--checkpoint", type=Path, default=Path(".cache/adapter.pt"))
    given = parser.parse_args()
    given.checkpoint.parent.mkdir(exist_ok=True)
    fit(given.shared, given.minutes, given.checkpoint)
