"""The catalogue as a whole: its parts, and the steps of the fold that filled them."""

from collections.abc import Iterable

from paperdigest.catalogue import schema
from paperdigest.catalogue.database import Database
from paperdigest.catalogue.documents import Documents
from paperdigest.catalogue.dumps import Dumps
from paperdigest.catalogue.issues import Issues
from paperdigest.catalogue.leads import Leads
from paperdigest.catalogue.papers import Papers
from paperdigest.catalogue.related import Related
from paperdigest.catalogue.tags import Tags
from paperdigest.catalogue.texts import Texts
from paperdigest.catalogue.topics import TopicsInForce


class Catalogue:
    """Questions about many papers answer with ids, oldest first. `papers.get` gives the papers that a page shows."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.documents = Documents(database)
        self.dumps = Dumps(database)
        self.issues = Issues(database)
        self.leads = Leads(database)
        self.papers = Papers(database)
        self.related = Related(database)
        self.tags = Tags(database)
        self.texts = Texts(database)
        self.topics = TopicsInForce(database)

    def step_keys(self) -> list[str]:
        return self.database.column("SELECT key FROM steps ORDER BY step")

    def go_back_to(self, step: int) -> None:
        """Delete what this step and the later ones added."""
        if step < len(self.step_keys()):
            for table in schema.TABLES:
                self.database.rows(f"DELETE FROM {table} WHERE step >= ?", step)

    def start_step(self, key: str) -> None:
        self.database.step = len(self.step_keys())
        self.database.insert("steps", [{"key": key}])

    def add_cache_keys(self, keys: Iterable[str]) -> None:
        self.database.insert("cache_keys", ({"key": key} for key in keys))

    def cache_keys(self) -> list[str]:
        """Of the results that would be needed again if an issue were redone."""
        return self.database.column("SELECT key FROM cache_keys")

    def keep_in_full(self, count: int) -> None:
        """Archive all but the last so many issues, and the papers that none of those has. With 0, archive nothing."""
        self.database.rows("DELETE FROM archived_issues")
        self.database.rows("DELETE FROM archived_papers")
        if count:
            self.database.rows(
                "INSERT INTO archived_issues SELECT position FROM issues ORDER BY position DESC LIMIT -1 OFFSET ?",
                min(count, len(self.issues.all())),
            )
            self.database.rows(
                "INSERT INTO archived_papers"
                " SELECT paper FROM appearances GROUP BY paper HAVING max(issue) IN archived_issues"
            )
