"""`paperdigest write`: headlines from a small language model, for the papers that have no title."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from paperdigest import inputs, pipeline, workers
from paperdigest.analysis import summary
from paperdigest.analysis.language.text import Text, read
from paperdigest.errors import DigestError
from paperdigest.model import Prose
from paperdigest.progress import counted, say, stage
from paperdigest.settings import Project
from paperdigest.store import written as written_files
from paperdigest.store.cache import Cache
from paperdigest.store.locks import lock_folder
from paperdigest.writer import beams, choice, source, t5, tokens

PAPERS_AT_ONCE = 16


def write(project: Project, limit: int | None) -> None:
    project.require_digest()
    with lock_folder(project.cache):
        found = inputs.gather(project)
        digest = pipeline.run(project, found, Cache(project.cache)).digest
        missing = [digest.entry(id) for id, paper in reversed(digest.papers.items()) if paper.brief.is_unwritten]
        missing = [] if found.is_example else missing[:limit]
        if not missing:
            say("Nothing to write: no paper of content/dumps lacks both a title and a written headline.")
            return
        folder = project.root / project.settings.headline_model
        model = _downloaded(str(folder) if folder.is_dir() else project.settings.headline_model)
        batches = [missing[start : start + PAPERS_AT_ONCE] for start in range(0, len(missing), PAPERS_AT_ONCE)]
        with stage(f"Writing {counted(len(missing), 'headline')}", len(missing)) as advance:
            jobs = [[entry.prose for entry in batch] for batch in batches]
            for number, (written,) in workers.as_done(partial(_written, model), jobs, is_costly=True):
                by_dump: dict[str, dict[str, str]] = defaultdict(dict)
                for entry, headline in zip(batches[number], written, strict=True):
                    by_dump[entry.paper.sources[0].dump][entry.paper.text_id] = headline
                for dump, lines in by_dump.items():
                    written_files.append(written_files.HEADLINES, project.headlines, dump, lines)
                advance(len(written))
    say(f"Wrote headlines for {counted(len(missing), 'paper')} to {project.headlines}. Commit that folder.")


def drafts(model: str, abstracts: Sequence[choice.Abstract]) -> list[list[beams.Draft]]:
    network, spell = t5.load(model), tokens.speller(model)
    searches = [
        beams.Search(network, source.prompt(each.text, source.excerpt(each.text)), each.lexicon, each.salience, spell)
        for each in abstracts
    ]
    beams.run(network, searches)
    return [search.drafts for search in searches]


def _written(model: str, batch: list[Prose]) -> list[str]:
    texts = [read(prose) for prose in batch]
    abstracts = {number: choice.studied(text) for number, text in enumerate(texts) if _is_english(text)}
    found = dict(zip(abstracts, drafts(model, list(abstracts.values())), strict=True))
    return [
        choice.headline(abstracts[number], found[number]) if number in found else "" for number in range(len(batch))
    ]


def _is_english(text: Text) -> bool:
    """Stricter than for a summary, since Dutch or French share a few short words with English."""
    common = {"the", "of", "and", "to", "that", "with", "for", "we", "this", "by", "from", "are", "which", "it"}
    return summary.is_english(text) and len(common.intersection(text.lower)) >= 3


def _downloaded(model: str) -> str:
    """The folder of the model's files, which Hugging Face's library caches."""
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    try:
        with stage("Loading the model, which is a download of 310 MB the first time"):
            folder, *_ = (
                str(tokens.model_file(model, name).parent)
                for name in ("config.json", "spiece.model", "model.safetensors")
            )
            tokens.speller(folder)
            t5.load(folder)
    except Exception as error:  # three libraries, none with a common base for its errors
        cause = next(iter(str(error).splitlines()), type(error).__name__)[:200]
        cure = f"Check the network, or point `headline_model` at a folder with the files of {tokens.BASE_MODEL}."
        raise DigestError(f"the model '{model}' cannot be had ({cause})", cure) from None
    return folder
