"""Read `mkdocs.yml` through MkDocs' own loader, for `INHERIT` and `!ENV`, but with each value's text and line."""

from pathlib import Path
from typing import IO, Any

import yaml
from mkdocs.exceptions import ConfigurationError
from mkdocs.utils.yaml import get_yaml_loader, yaml_load

from paperdigest import settings
from paperdigest.errors import DigestError
from paperdigest.settings import Project, Settings
from paperdigest.store import resources, yamlfile
from paperdigest.store.yamlfile import Value

PLUGIN = "paperdigest"


class _Typed(str):
    """A value as it was typed, so that the word `no` and the id `2504.10000` stay what they are."""

    node: yaml.Node

    def __deepcopy__(self, _: object) -> "_Typed":
        return self


class _Loader(yaml.SafeLoader):
    def __init__(self, stream: IO[bytes]) -> None:
        super().__init__(yamlfile.checked_text(Path(stream.name)))
        self.name = stream.name

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        is_resolved = node.tag == "!ENV" and "!ENV" in self.yaml_constructors
        if is_resolved or node.tag in (yamlfile.MAPPING, yamlfile.SEQUENCE):
            return super().construct_object(node, deep)
        typed = _Typed(node.value if isinstance(node.value, str) else "")
        typed.node = node
        return typed


def load(file: Path, resolve_environment: bool = True) -> dict[str, Any]:
    """The settings with those that they inherit. `as_node` turns any part back into YAML."""
    try:
        with file.open("rb") as stream:
            loader = get_yaml_loader(_Loader) if resolve_environment else _Loader
            return yaml_load(stream, loader)  # type: ignore[arg-type]
    except ConfigurationError as error:
        if isinstance(error.__context__, yaml.YAMLError):
            raise yamlfile.invalid(error.__context__, file) from None
        raise DigestError(error.message.rstrip("."), "Mend `INHERIT`.", file) from None
    except RecursionError:
        raise DigestError("the settings inherit from themselves", "Mend `INHERIT`.", file) from None
    except (TypeError, AttributeError):
        raise DigestError("`name: value` lines are expected here", "Start with `site_name: …`.", file, 1) from None


def as_node(data: Any) -> yaml.Node:
    """A list or a mapping takes the line of its first entry."""
    if isinstance(data, _Typed):
        return data.node
    if isinstance(data, dict):
        pairs = [(as_node(key), as_node(value)) for key, value in data.items()]
        return yaml.MappingNode(yamlfile.MAPPING, pairs, pairs[0][0].start_mark if pairs else None)
    if isinstance(data, list):
        elements = list(map(as_node, data))
        return yaml.SequenceNode(yamlfile.SEQUENCE, elements, elements[0].start_mark if elements else None)
    return yaml.representer.SafeRepresenter().represent_data(data)


def plugins_of(document: dict[str, Any]) -> dict[str, Any]:
    """Each plugin's options by its name. MkDocs takes a list or a mapping."""
    listed = document.get("plugins")
    named = [{each: {}} if isinstance(each, str) else each for each in listed] if isinstance(listed, list) else [listed]
    return {name: options for each in named if isinstance(each, dict) for name, options in each.items()}


def open_project(root: Path, config: Path | None = None) -> Project:
    """A folder without a `mkdocs.yml` that names the plugin has the default settings."""
    config = config or yamlfile.find(root, "mkdocs")
    document = load(config) if config else {}
    plugins = plugins_of(document if isinstance(document, dict) else {})
    if not config or PLUGIN not in plugins:
        return Project(root, None, Settings())
    return Project(root, config, settings.from_yaml(Value(as_node(plugins[PLUGIN]), config)))


def file_of(project: Project) -> Path:
    return project.config or resources.TEMPLATES / "starter/mkdocs.yml"


def of_digest(project: Project, resolve_environment: bool = True) -> dict[str, Any]:
    """The settings that the digest is built with. Under `path` nearly all of the file is the host's."""
    if not project.settings.path:
        return load(file_of(project), resolve_environment)
    host = load(file_of(project))
    host_name, host_url, copyright = (_text(host, name, project) for name in ("site_name", "site_url", "copyright"))
    return {
        "site_name": project.settings.name or f"{host_name} digest",
        "site_url": address_of_section(host_url, project) or None,
        "copyright": copyright or None,
        "theme": {"name": "material", "font": False},
        "extra": {"host": {"name": host_name, "way_up": "../" * len(project.settings.path.split("/"))}},
        "plugins": [{PLUGIN: plugins_of(host)[PLUGIN]}],
    }


def address_of_section(host_url: str | None, project: Project) -> str:
    return f"{host_url.rstrip('/')}/{project.settings.path}/" if host_url else ""


def _text(document: dict[str, Any], name: str, project: Project) -> str:
    value = Value(as_node(document.get(name)), file_of(project))
    return "" if value.is_empty else value.text()


def line_of(project: Project, setting: str) -> int | None:
    settings = yamlfile.load(project.config).items("") if project.config else []
    return next((key.line for key, _ in settings if key.text() == setting), None)


def name_and_address(project: Project) -> tuple[str, str]:
    document = of_digest(project)
    name, url = (Value(as_node(document.get(key)), file_of(project)) for key in ("site_name", "site_url"))
    if url.is_empty or not url.text().startswith(("http://", "https://")):
        cure = "Set `site_url` in mkdocs.yml. If that line names the variable SITE_URL, you can set that instead."
        raise DigestError("a newsletter's links need the site's address", cure, project.config)
    return name.text(), url.text().rstrip("/") + "/"
