"""Record the logits that Transformers gives with our adapter, which a test holds `writer/t5.py` to."""

import json
from pathlib import Path

import torch
from transformers import T5ForConditionalGeneration

from paperdigest.analysis import models
from paperdigest.store import resources
from paperdigest.writer import tokens

if __name__ == "__main__":
    model, adapter = T5ForConditionalGeneration.from_pretrained(tokens.BASE_MODEL).eval(), models.arrays("adapter")
    spell = tokens.speller(tokens.BASE_MODEL)
    text = (resources.EXAMPLES / "fictional-1.txt").read_text(encoding="utf-8")
    prompt = tokens.of_prompt(f"Title: {text}", spell)
    written, asked = [tokens.START, *prompt[2:22]], sorted(set(prompt))[::12]
    with torch.no_grad():
        for layer in (key.removesuffix(".up") for key in adapter if key.endswith(".up")):
            model.get_parameter(f"{layer}.weight").add_(torch.tensor(adapter[f"{layer}.up"] @ adapter[f"{layer}.down"]))
        logits = model(input_ids=torch.tensor([prompt]), decoder_input_ids=torch.tensor([written])).logits[0][:, asked]
    rounded = [[round(value, 3) for value in row] for row in logits.tolist()]
    recorded = {"prompt": prompt, "written": written, "asked": asked, "logits": rounded}
    Path("tests/golden_logits.json").write_text(json.dumps(recorded) + "\n", encoding="utf-8")
