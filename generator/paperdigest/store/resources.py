"""Files that come with the program: inside the package once installed, beside it in a checkout."""

from pathlib import Path

DISTRIBUTION = "mkdocs-paper-digest"
PACKAGE = Path(__file__).parents[1]
_ROOT = PACKAGE if (PACKAGE / "site_templates").is_dir() else PACKAGE.parents[1]

TEMPLATES = _ROOT / "site_templates"
TOPICS = _ROOT / "content" / "topics.yml"
EXAMPLES = _ROOT / "content" / "examples"
