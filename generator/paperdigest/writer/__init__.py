"""`paperdigest write`: cards from the publisher's chat model if there is one, and else headlines from a small model."""

from paperdigest import inputs, pipeline
from paperdigest.errors import DigestError
from paperdigest.render.site import Site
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
        with pipeline.run(project, found, Cache(project.cache)) as digest:
            papers = digest.catalogue.papers
            if project.settings.writer == Writer():
                wanted = papers.untitled() if again else papers.unwritten()
                headlines.write(project, found.headlines, papers.each(wanted[::-1]), limit)
                return
            site = Site(digest.catalogue, project.settings, digest.ledger, digest.introductions, digest.cards)
            refused = cards.write(project, found.cards, site, limit, again)
            if keyless := [paper for paper in refused if paper.is_unwritten]:
                try:
                    headlines.write(project, found.headlines, keyless, None)
                except DigestError as error:
                    say(f"warning: the papers without a card keep the rules' headlines, since {error}")
