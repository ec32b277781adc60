"""One name for each thing, and the phrases that say too little to be a tag."""

from functools import cache, lru_cache

from paperdigest.analysis import models
from paperdigest.analysis.language.phrases import acronym_of, key_of

_SAME = {
    "COCO": "MS-COCO",
    "PASCAL-VOC": "VOC",
    "ImageNet": "ImageNet-1K",
    "AIME2024": "AIME24, AIME'24",
    "AIME2025": "AIME25, AIME'25",
    "explainable AI": "XAI, explainable artificial intelligence",
    "multimodal large language models": "multimodal language models, large multimodal models",
    "vision-language models": "visual language models",
    "KV cache": "key-value cache",
}
# True of most papers in their field, or only a unit of measurement.
_VAGUE = (
    "deep learning, machine learning, neural networks, deep neural networks, deep networks, deep learning models, "
    "machine learning models, artificial intelligence, AI, API, AUC, GPU, LPIPS, mIoU, PSNR, analysis, data, "
    "efficiency, environments, interaction, learning, metrics, model, network, performance, representations, "
    "training, vision, human, humans, adult, aged, female, male, article, animal, patient, study, result, method, "
    "group, participant"
)


@cache
def _names() -> dict[str, str]:
    return {key_of(other): name for name, others in _SAME.items() for other in others.split(", ")}


@cache
def _vague_keys() -> frozenset[str]:
    return frozenset(map(key_of, _VAGUE.split(", ")))


@lru_cache(maxsize=50_000)
def usual_name(name: str) -> str:
    """`multimodal large language models` for `multimodal LLMs`, where the vocabulary knows both."""
    table = models.table("keywords")
    in_full = " ".join(
        table["acronyms"].get(acronym_of(word) if "-" not in word else "", word) for word in name.split()
    )
    if " " in name and (known := table["phrases"].get(key_of(in_full))) and in_full != name:
        name = known[0]
    return _names().get(key_of(name), name)


def is_vague(key: str) -> bool:
    return key in _vague_keys()
