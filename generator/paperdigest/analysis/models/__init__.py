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
        return {key: stored[key].astype(np.float32) for key in stored.files}
