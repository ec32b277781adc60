"""Sentence vectors from all-MiniLM-L6-v2, for the optional `semantic` extra."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np

from paperdigest.analysis.similarity.terms import pack_vector
from paperdigest.errors import DigestError

MAX_TOKENS = 256  # what the model was made for
_REVISIONS = {"Xenova/all-MiniLM-L6-v2": "751bff37182d3f1213fa05d7196b954e230abad9"}
_FILES = ("tokenizer.json", "onnx/model.onnx")


@cache
def load(model: str, root: Path) -> Callable[[str], bytes]:
    """`model` is a folder, or a name on Hugging Face."""
    try:
        import onnxruntime
        from huggingface_hub import hf_hub_download
        from tokenizers import Tokenizer
    except ImportError as error:
        cure = "Install the extra, as in pip install '.[semantic]', or set `semantic: false`."
        raise DigestError(f"`semantic` is on, but {error.name} is not installed", cure) from None
    folder = root / model
    try:
        if folder.is_dir() or model.startswith((".", "/")) or model.count("/") != 1:
            paths = [str(folder / name if (folder / name).exists() else folder / Path(name).name) for name in _FILES]
        else:
            paths = [str(hf_hub_download(model, name, revision=_REVISIONS.get(model))) for name in _FILES]
        tokenizer = Tokenizer.from_file(paths[0]).compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # so that the vectors do not depend on the number of cores
        session = onnxruntime.InferenceSession(paths[1], options, providers=["CPUExecutionProvider"])
    except Exception as error:  # three libraries, none with a common base for its errors
        cure = f"Check the network, or point `semantic_model` at a folder with {' and '.join(_FILES)}."
        raise DigestError(f"the semantic model '{model}' cannot be had ({str(error).splitlines()[0]})", cure) from None

    def embed(text: str) -> bytes:
        ids = [int(each) for each in tokenizer.encode(text[: MAX_TOKENS * 20]).ids if each]  # 0 is padding
        tokens = np.array([ids[:-1][: MAX_TOKENS - 1] + ids[-1:]], dtype=np.int64)
        inputs = {"input_ids": tokens, "attention_mask": np.ones_like(tokens), "token_type_ids": np.zeros_like(tokens)}
        return pack_vector(session.run(None, inputs)[0][0].mean(axis=0))

    return embed
