"""The YAML or TOML fields at the top of a Markdown file."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(?=[\w\"'#])(.*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.S)
_FIELD = re.compile(r"^([\w-]+)[ \t]*[:=]", re.M)
_LONGEST = 100_000


def split_front_matter(text: str) -> tuple[dict[str, Any], str, str]:
    """The fields, their source, and the rest. Prose between two rules is not front matter."""
    match = _FRONT_MATTER.match(text, 0, _LONGEST)
    if not match or not _FIELD.search(match[2]):
        return {}, "", text
    import yaml

    try:
        fields = tomllib.loads(match[2]) if match[1] == "+++" else yaml.load(match[2], yaml.BaseLoader)
    except (yaml.YAMLError, ValueError, RecursionError):
        # A colon in an unquoted title is the usual slip.
        lines = dict(re.findall(r"^([\w-]+)[ \t]*[:=][ \t]*([^|>\s].*)", match[2], re.M))
        fields = lines if "title" in lines else None
    return (fields, match[2], text[match.end() :]) if isinstance(fields, dict) else ({}, "", text)


def other_fields(source: str, fields: Mapping[str, Any]) -> Iterator[str]:
    """Each field as it is written, but for a title and an abstract that were read."""
    found = list(_FIELD.finditer(source))
    for field, end in zip(found, [*(other.start() for other in found[1:]), len(source)], strict=False):
        if field[1] not in ("title", "abstract") or not isinstance(fields.get(field[1]), str):
            yield " ".join(source[field.start() : end].split())
