"""The tables.

A step of the fold is one dated issue, or all undated ones. Each row has the `step` that added it, and is never changed.
Where a later step has more to say of a paper or a tag it adds a row, and the latest counts.
"""

TABLES = {
    "steps": "key TEXT",
    "cache_keys": "key TEXT",  # of the costly results that the step was made from
    "issues": "position INTEGER PRIMARY KEY, name TEXT UNIQUE, label TEXT, date TEXT",
    "dumps": "name TEXT PRIMARY KEY, issue TEXT, format TEXT, date TEXT, date_source TEXT, size INTEGER, notices JSON",
    # Every record of every dump, whether its paper is shown or left out.
    "appearances": "paper TEXT, issue INTEGER, dump TEXT, line INTEGER, is_first BOOLEAN, is_new_version BOOLEAN",
    "left_out": "paper TEXT, aliases JSON, reason TEXT, arxiv_id TEXT",
    # What a paper's own issue settled for good. Its tags stand here as that issue showed them.
    "papers": """
        position INTEGER PRIMARY KEY, id TEXT UNIQUE, issue INTEGER, topic_group TEXT, topic TEXT, topic_path TEXT,
        genre TEXT, story TEXT, is_revision BOOLEAN, interest JSON, tags JSON, named JSON
    """,
    # What its records said, as of each step that had one. This is the one way in which the past changes.
    "texts": """
        paper TEXT, serial INTEGER, aliases JSON, title TEXT, title_is_derived BOOLEAN,
        is_unwritten BOOLEAN, has_code BOOLEAN, pick BOOLEAN, card_bytes INTEGER, published TEXT, upvotes INTEGER,
        model TEXT, by_model TEXT, summary TEXT, summary_markdown TEXT, note TEXT, first_authors JSON, claims JSON
    """,
    "full_texts": "paper TEXT, vocabulary JSON, pickled BLOB",
    "documents": "paper TEXT, title TEXT, line TEXT, labels TEXT",
    "problems": "paper TEXT, problem TEXT",
    "matches": "query TEXT, paper TEXT",
    "tags": "entry INTEGER PRIMARY KEY, key TEXT, name TEXT, kind TEXT, path TEXT",
    "spellings": "spelling TEXT, tag TEXT",
    "other_addresses": "path TEXT, tag TEXT",
    # `linked_as` is the tag's entry, if the tag had a page when the paper's own issue appeared.
    "tagged": "tag TEXT, paper TEXT, issue INTEGER, linked_as INTEGER, is_dwelt_on BOOLEAN, is_shown BOOLEAN",
    "mentions": "paper TEXT, keys TEXT",  # of its phrases that could one day be tags
    "topics": "name TEXT UNIQUE, topic_group TEXT, phrase TEXT",
    "topic_votes": "phrase TEXT",
    "vectors": "paper TEXT, terms BLOB, keywords BLOB, fitted BLOB, general BLOB, semantic BLOB",
    "related": "paper TEXT, other TEXT, rank INTEGER",
    "stories": """
        issue INTEGER, name TEXT, derived_name TEXT, tag_key TEXT, tag JSON, members JSON, earlier INTEGER, id TEXT
    """,
    "leads": """
        issue INTEGER, period TEXT, key TEXT, name TEXT, tag JSON, earlier INTEGER, comparison TEXT, examples JSON,
        stories JSON
    """,
    "sections": "paper TEXT PRIMARY KEY, name TEXT",  # where its issue's are not the groups of topics
    "picks": "issue INTEGER, paper TEXT, reason TEXT",
}

_INDEXES = (
    "steps (step)",
    "dumps (issue)",
    "appearances (paper, step)",
    "appearances (issue, paper)",
    "appearances (dump)",
    "papers (issue, is_revision)",
    "texts (paper, step)",
    "full_texts (paper, step)",
    "documents (paper, step, title)",
    "matches (query)",
    "tags (key)",
    "tags (path)",
    "spellings (spelling)",
    "spellings (step)",
    "tagged (tag, issue, paper)",
    "tagged (paper, tag, step, is_dwelt_on, is_shown)",
    "mentions (step)",
    "topic_votes (phrase)",
    "related (paper, rank, other)",
    "related (other, rank)",
    "stories (issue)",
    "leads (issue)",
    "picks (issue, paper)",
)

# What `full_issues` has moved out of the window. No step owns these rows, since the window moves with each.
_ARCHIVE = (
    "CREATE TABLE archived_issues (issue INTEGER PRIMARY KEY)",
    "CREATE TABLE archived_papers (paper TEXT PRIMARY KEY) WITHOUT ROWID",
)

_VIEWS = {
    "latest_texts": "SELECT * FROM texts WHERE step = (SELECT max(step) FROM texts AS own WHERE paper = texts.paper)",
    "latest_tags": "SELECT * FROM tags WHERE entry = (SELECT max(entry) FROM tags AS own WHERE key = tags.key)",
}

STATEMENTS = [
    # SQLite has no type JSON, and would take it for a number.
    *(f"CREATE TABLE {name} (step INTEGER, {columns.replace('JSON', 'TEXT')})" for name, columns in TABLES.items()),
    *(f"CREATE INDEX index_{number} ON {index}" for number, index in enumerate(_INDEXES)),
    *_ARCHIVE,
    *(f"CREATE VIEW {name} AS {query}" for name, query in _VIEWS.items()),
]
