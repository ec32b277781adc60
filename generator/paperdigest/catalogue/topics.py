"""The topics in force: those of topics.yml, the broad subjects, and the phrases that have become topics so far."""

from collections.abc import Mapping

from paperdigest.catalogue.database import Database


class TopicsInForce:
    def __init__(self, database: Database) -> None:
        self.database = database

    def add(self, groups: Mapping[str, str], phrase: str | None = None) -> None:
        """`phrase` is the key of the tag that a topic arose from."""
        rows = ({"name": name, "topic_group": group, "phrase": phrase} for name, group in groups.items())
        self.database.insert("topics", rows)

    def add_vote(self, phrase: str) -> int:
        """Returns how many papers have voted for it."""
        self.database.insert("topic_votes", [{"phrase": phrase}])
        return int(self.database.value("SELECT count(*) FROM topic_votes WHERE phrase = ?", phrase))

    def groups(self) -> dict[str, str]:
        """Each topic's group, in the order of topics.yml."""
        return dict(self.database.rows("SELECT name, topic_group FROM topics ORDER BY rowid"))

    def arisen(self) -> dict[str, str]:
        """Their names, by the key of their phrase."""
        return dict(self.database.rows("SELECT phrase, name FROM topics WHERE phrase IS NOT NULL ORDER BY rowid"))
