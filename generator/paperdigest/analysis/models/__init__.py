"""The model data that ships in the package. `python -m training` writes it."""

import gzip
import json
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

FOLDER = Path(__file__).parent

Floats = NDArray[np.float32]


@cache
def table(name: str) -> Any:
    return json.loads(gzip.decompress((FOLDER / f"{name}.json.gz").read_bytes()))


@cache
def arrays(name: str) -> dict[str, Floats]:
    with np.load(FOLDER / f"{name}.npz") as stored:
        loaded = {key: stored[key] for key in stored.files}
    # The large tables of small whole numbers stay so, and a row is widened when it is used.
    return {key: value if value.dtype == np.int8 else value.astype(np.float32) for key, value in loaded.items()}
