"""`paperdigest write`: cards from the publisher's chat model if there is one, and else headlines from a small model."""

from paperdigest import inputs, pipeline
from paperdigest.errors import DigestError
from paperdigest.runtime.progress import say
from paperdigest.settings import Project, Writer
from paperdigest.store.cache import Cache
from paperdigest.store.locks import lock_folder
from paperdigest.writer import headlines
from paperdigest.writer.chat import cards


def write(project: Project, limit: int | None, again: bool) -> None:
    project.require_digest()
    with lock_folder(project.cache):
        found = inputs.gather(project)
        if found.is_example:
            say("Nothing to write: content/dumps has no paper.")
            return
        digest, ledger, _, _ = pipeline.run(project, found, Cache(project.cache))
        if project.settings.writer == Writer():
            untitled = [id for id, paper in reversed(digest.papers.items()) if paper.brief.is_derived]
            wanted = untitled if again else [id for id in untitled if digest.papers[id].brief.is_unwritten]
            headlines.write(project, found.headlines, map(digest.entry, wanted), limit)
            return
        refused = cards.write(project, found.cards, digest, ledger, limit, again)
        if keyless := [entry for entry in refused if digest.papers[entry.id].brief.is_unwritten]:
            try:
                headlines.write(project, found.headlines, keyless, None)
            except DigestError as error:
                say(f"warning: the papers without a card keep the rules' headlines, since {error}")
