"""Headlines from a small language model, which needs no key, for the papers that have no title."""

import logging
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from paperdigest.analysis import summary
from paperdigest.analysis.abstract import Abstract
from paperdigest.analysis.headline import names
from paperdigest.analysis.headline.names import Naming
from paperdigest.analysis.language.text import Text, read
from paperdigest.catalogue.published import PublishedPaper
from paperdigest.errors import DigestError
from paperdigest.inputs import WrittenFolder
from paperdigest.model import Prose
from paperdigest.runtime import workers
from paperdigest.runtime.batches import cut
from paperdigest.runtime.progress import counted, say, stage
from paperdigest.settings import Project
from paperdigest.store import written
from paperdigest.writer import beams, choice, source, t5, tokens

PAPERS_AT_ONCE = 8


class Outcome(NamedTuple):
    headline: str = ""  # none where the rules' headline stands
    considered: frozenset[str] = frozenset()


def write(project: Project, stored: WrittenFolder, papers: Iterable[PublishedPaper], limit: int | None) -> None:
    """A line that is there already is replaced only if it is on record as ours, or is one that the model offers."""
    lines = stored.lines()
    if limit is not None and lines:  # so that a run with a limit goes on where the last one stopped
        papers = sorted(papers, key=lambda paper: _last_turn(lines.get(paper.text_id)))
    wanted = list(islice(papers, limit))
    if not wanted:
        reason = "no paper of content/dumps lacks both a title and a written headline"
        say(f"Nothing to write: {'--limit is 0' if limit == 0 else reason}.")
        return
    folder = project.root / project.settings.headline_model
    model = downloaded(str(folder) if folder.is_dir() else project.settings.headline_model)
    batches = cut(wanted, PAPERS_AT_ONCE)
    mended = 0
    with stage(f"Writing {counted(len(wanted), 'headline')}", len(wanted)) as advance:
        jobs = [[paper.prose for paper in batch] for batch in batches]
        for number, (outcomes,) in workers.as_done(partial(_written, model), jobs, is_costly=True):
            by_dump: dict[str, dict[str, str]] = defaultdict(dict)
            outdated: dict[str, str] = {}
            unchanged: dict[str, str] = {}
            for paper, (headline, considered) in zip(batches[number], outcomes, strict=True):
                old = lines.get(paper.text_id)
                if old and old.text and not old.is_ours and old.text not in considered:
                    mended += 1
                elif not old or old.text != headline:
                    by_dump[paper.sources[0].dump][paper.text_id] = headline
                    if old:
                        outdated[paper.text_id] = old.text
                else:
                    unchanged[paper.text_id] = headline
            if unchanged:
                written.put_on_record(project.headlines, unchanged)
            if outdated:
                written.remove(written.HEADLINES, stored.files, outdated)
            for dump, new_lines in by_dump.items():
                written.append(written.HEADLINES, project.headlines, dump, new_lines)
            advance(len(outcomes))
    kept = f" {counted(mended, 'mended headline')} stayed." if mended else ""
    say(f"Wrote headlines for {counted(len(wanted) - mended, 'paper')} to {project.headlines}.{kept} Commit them.")


def _last_turn(line: written.Line | None) -> float:
    """A person's line comes last, since it will most likely stay."""
    return -1 if not line else line.turn if line.is_ours else math.inf


def drafts(model: str, papers: Sequence[tuple[Abstract, Naming]]) -> list[list[beams.Draft]]:
    network, spell = t5.load(model), tokens.speller(model)
    searches = [
        [
            beams.Search(
                network,
                source.prompt(abstract.text, excerpt),
                _lexicon(abstract.text, excerpt, naming.text),
                abstract.salience_by_stem,
                spell,
            )
            for excerpt in source.excerpts(abstract.text)
        ]
        for abstract, naming in papers
    ]
    beams.run(network, [search for own in searches for search in own])
    return [[draft for search in own for draft in search.drafts] for own in searches]


def _lexicon(text: Text, excerpt: list[int], name: str) -> list[str]:
    """Without the name, which goes in front."""
    return [word for word in source.lexicon(text, excerpt).values() if word.removesuffix("s") != name.removesuffix("s")]


def _written(model: str, batch: list[Prose]) -> list[Outcome]:
    abstracts = [Abstract(read(prose)) for prose in batch]
    papers = {number: (each, names.choose(each)) for number, each in enumerate(abstracts) if _is_english(each.text)}
    outcomes = {
        number: Outcome(choice.headline(*paper, found), choice.considered(*paper, found))
        for (number, paper), found in zip(papers.items(), drafts(model, list(papers.values())), strict=True)
    }
    return [outcomes.get(number, Outcome()) for number in range(len(batch))]


def _is_english(text: Text) -> bool:
    """Stricter than for a summary, since Dutch or French share a few short words with English."""
    common = {"the", "of", "and", "to", "that", "with", "for", "we", "this", "by", "from", "are", "which", "it"}
    return summary.is_english(text) and len(common.intersection(text.lower)) >= 3


def downloaded(model: str) -> str:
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
