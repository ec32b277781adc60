"""What the publisher asked for that came to nothing. Each is told as a warning, but does not fail a strict build."""

import difflib
from collections.abc import Iterator

from paperdigest.analysis.language.phrases import key_of
from paperdigest.analysis.similarity.interests import MIN_SCORE
from paperdigest.analysis.tagging import synonyms
from paperdigest.errors import located
from paperdigest.issue import interests
from paperdigest.issue.editor import Editor


def of_corrections(editor: Editor) -> Iterator[str]:
    catalogue = editor.catalogue
    known = set(map(key_of, catalogue.issues.story_names())) if editor.story_names else set()
    for name, new_name in editor.story_names.items():
        key = key_of(synonyms.usual_name(name))
        if new_name and key not in known and not catalogue.tags.with_spelling(key):
            yield f"corrections.yml: no story is called '{name}'. Copy its name from the issue."
    moves = {id: fix for id, fixes in editor.merged.fixes.items() for fix in fixes if fix.story is not None}
    for paper in catalogue.papers.get(id for id, fix in moves.items() if fix.story):
        if not paper.story:
            fix, names = moves[paper.id], [story.name for story in catalogue.issues.stories(paper.issue)]
            close = difflib.get_close_matches(fix.story or "", names, n=1)
            cure = f"Did you mean '{close[0]}'?" if close else "Copy a name from that issue, or move a second paper."
            problem = f"the issue of {paper.issue.label} has no story called '{fix.story}', so this paper is in none."
            yield located("corrections.yml", fix.line, f"{problem} {cure}")


def of_interests(editor: Editor) -> Iterator[str]:
    catalogue = editor.catalogue
    files = [interests.name_of(dump.name) for dump in editor.examples.dumps if dump.size]
    names, issues = [*editor.project.settings.interests, *files], catalogue.issues.all()
    if not names or not issues:
        return
    met = catalogue.papers.interests_met(MIN_SCORE)
    for name in names:
        if name not in met:
            besides = ", but for any that are closer to another" if met else ""
            yield f"no paper so far is close to the interest '{name}'{besides}. Reword it, or give examples of it."
    latest = catalogue.papers.get(catalogue.issues.new_papers(issues[-1]))
    if met and latest and not any(paper.interest and paper.interest.score >= MIN_SCORE for paper in latest):
        yield f"no paper of the issue of {issues[-1].label} is close to an interest, so none is picked for one."
