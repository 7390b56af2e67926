"""The YAML or TOML fields at the top of a Markdown file or a text."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n(?=[\w\"'#]|\[[\w.\[]+\]+\s)(.*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.S
)
_OPENING = re.compile(r"[\s\ufeff]*+(?:---|\+\+\+)")
_FIELD = re.compile(r"^([\w-]+)[ \t]*[:=]", re.M)
# A line at the margin that is no field, item, comment or bracket, with any blank line before it.
_STRAY = re.compile(r"^(?P<blank>[ \t]*\n)?(?![\w-]+[ \t]*[:=])[^\s#\[\]{}-]", re.M)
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
        fields = _loose_fields(match[2])
    names = _FIELD.findall(match[2])
    is_dialogue = match[1] == "---" and len(set(names)) < len(names) and "title" not in names
    if is_dialogue or not isinstance(fields, dict):
        return {}, "", text
    return fields, match[2], text[match.end() :]


def _loose_fields(source: str) -> dict[str, str] | None:
    """Of a source that does not parse. A colon in an unquoted value is the usual slip."""
    fields = dict(re.findall(r"^([\w-]+)[ \t]*[:=][ \t]*([^|>\s].*)", source, re.M))
    # Under a title, a stray line is a value that was wrapped. After a blank line it is a paragraph.
    has_prose = any(stray["blank"] or "title" not in fields for stray in _STRAY.finditer(source))
    return None if has_prose else fields


def find_front_matter(text: str) -> tuple[dict[str, Any], int]:
    """The fields, and the offset at which the rest begins, in a text with any kind of line end."""
    if not _OPENING.match(text):
        return {}, 0
    head = text[:_LONGEST].replace("\ufeff", " ").replace("\r\n", " \n").replace("\r", "\n")
    fields, _, rest = split_front_matter(head)
    return fields, len(head) - len(rest)


def other_fields(source: str, fields: Mapping[str, Any]) -> Iterator[str]:
    """Each field as it is written, but for a title and an abstract that were read."""
    found = list(_FIELD.finditer(source))
    for field, end in zip(found, [*(other.start() for other in found[1:]), len(source)], strict=False):
        if field[1] not in ("title", "abstract") or not isinstance(fields.get(field[1]), str):
            yield " ".join(source[field.start() : end].split())
