"""Have a card written for each paper and a few words for each leading story, and keep each as soon as it comes."""

import threading
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice
from multiprocessing.pool import ThreadPool
from typing import NamedTuple

from babel import Locale, UnknownLocaleError

from paperdigest.catalogue.published import PublishedPaper
from paperdigest.errors import DigestError
from paperdigest.inputs import WrittenFolder
from paperdigest.model import CARD_PARTS
from paperdigest.render.site import Site
from paperdigest.render.subjects import StoryView, story_views
from paperdigest.runtime.progress import counted, say, stage
from paperdigest.settings import Project
from paperdigest.store import written
from paperdigest.writer.chat import prompts, replies
from paperdigest.writer.chat.prompts import Question
from paperdigest.writer.chat.server import Server

MAX_AT_ONCE = 32


class Language(NamedTuple):
    name: str = "English"
    code: str = ""


class Task(NamedTuple):
    id: str
    dump: str
    question: Question
    paper: PublishedPaper | None  # none for a story


class Answer(NamedTuple):
    task: Task
    parts: dict[str, str]  # none if neither reply could be used
    was_asked_again: bool


def write(project: Project, stored: WrittenFolder, site: Site, limit: int | None, again: bool) -> list[PublishedPaper]:
    """Returns the papers that fall back to the keyless card."""
    settings, server, language, lines = project.settings.writer, Server(project), _language(project), stored.lines()
    done = {key.split()[0] for key, line in lines.items() if not (again and line.is_ours)}
    tasks = list(islice(_tasks(site, done, language), limit))
    if not tasks:
        say("Nothing to write: every paper and leading story has its card.")
        return []
    counts, refused, failure, has_failed = Counter[str](), [], None, threading.Event()
    with (
        stage(f"Asking {settings.model} for {counted(len(tasks), 'card')}", len(tasks)) as advance,
        ThreadPool(min(settings.at_once, MAX_AT_ONCE)) as pool,  # whose threads do not hold up Ctrl-C
    ):
        for answer in pool.imap_unordered(partial(_answer, server, language, has_failed), tasks):
            if isinstance(answer, Answer):
                task, parts = answer.task, {"model": settings.model, "lang": language.code, **answer.parts}
                if outdated := {key: lines[key].text for key in _keys(task.id) if key in lines}:
                    written.remove(written.CARDS, stored.files, outdated)
                new_lines = {f"{task.id} {part}": text for part, text in parts.items() if text}
                written.append(written.CARDS, project.cards, task.dump, new_lines)
                counts["refused" if not answer.parts else "card" if task.paper else "story"] += 1
                counts["again"] += answer.was_asked_again
                if task.paper and not answer.parts:
                    refused.append(task.paper)
                advance(1)
            else:
                failure = failure or answer
    say(
        f"Wrote {counted(counts['card'], 'card')} and {counted(counts['story'], 'story', 'stories')} "
        f"to {project.cards}, with {counted(server.tokens, 'token')}. {counts['again']:,} asked for again; "
        f"{counts['refused']:,} failed the checks twice and fell back to the keyless card. Commit that folder."
    )
    if failure:
        raise failure
    return refused


def _keys(id: str) -> list[str]:
    return [f"{id} {part}" for part in CARD_PARTS]


def _language(project: Project) -> Language:
    """From its English name or its code."""
    if not (given := project.settings.writer.language):
        return Language()
    codes = {name.casefold(): code for code, name in Locale("en").languages.items()}
    try:
        locale = Locale.parse(codes.get(given.casefold(), given).replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        cure = "Give its name in English or its code, as in `German` or `pt-BR`."
        raise DigestError(f"`language` under `writer` is '{given}', which is not known", cure, project.config) from None
    name = "English" if locale.language == "en" else locale.english_name or given
    return Language(name, str(locale).replace("_", "-"))


def _tasks(site: Site, done: set[str], language: Language) -> Iterator[Task]:
    """The newest issue first, and in each its picks, its first stories, its leads' examples and the stories' papers."""
    seen, issues = set(done), site.catalogue.issues
    for issue in reversed(site.current_issues):
        stories = story_views(site, issues.leading_stories(issue))
        items: list[PublishedPaper | StoryView] = [*site.papers(issues.picks(issue)), *stories]
        items += site.papers(id for lead in site.catalogue.leads.of(issue) for id in lead.examples)
        items += [paper for story in stories for paper in story.cards]
        for item in items + site.papers(issues.new_papers(issue) + issues.seen_before(issue)):
            id = item.id if isinstance(item, StoryView) else item.text_id
            if id in seen:
                continue
            seen.add(id)
            if isinstance(item, StoryView):
                question = prompts.for_story(item.name, item.cards, language.name)
                yield Task(id, site.catalogue.dumps.names_in(issue)[0], question, None)
            else:
                yield Task(id, item.sources[0].dump, prompts.for_paper(item, language.name), item)


def _answer(server: Server, language: Language, has_failed: threading.Event, task: Task) -> Answer | DigestError | None:
    """After a failure nothing more is asked, but what is under way is kept."""
    try:
        return None if has_failed.is_set() else _asked_twice(server, language, task)
    except DigestError as error:
        has_failed.set()
        return error


def _asked_twice(server: Server, language: Language, task: Task) -> Answer:
    question, max_tokens = task.question, server.settings.max_tokens
    for is_second in (False, True):
        reply = server.ask(question.messages, question.parts, max_tokens)
        try:
            return Answer(task, replies.checked(reply.text, question, language.name == "English"), is_second)
        except replies.Unusable as fault:
            if reply.is_cut and is_second and len(reply.text) < replies.MAX_CHARACTERS:  # and so it did not just ramble
                cure = "Raise `max_tokens` under `writer`, or use a `model` that does not reason first."
                raise DigestError(f"the model's reply is cut off at {max_tokens} tokens", cure, server.file) from None
            if reply.is_cut:
                max_tokens *= 2
            if reply.text:
                question = prompts.again(question, reply.text, str(fault))
    return Answer(task, {}, was_asked_again=True)
