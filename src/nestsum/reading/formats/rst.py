"""reStructuredText, with Sphinx's directives and roles, parsed by pandoc."""

import re
from dataclasses import replace

from lxml import etree

from nestsum.document import Reason
from nestsum.reading.blocks import Block, Kind, Reading
from nestsum.reading.decoding import decode_with_warnings
from nestsum.reading.limits import check_text
from nestsum.reading.markup.cover import promote_title
from nestsum.reading.markup.elements import Element, text_of
from nestsum.reading.markup.evidence import is_running_text
from nestsum.reading.markup.flow import omitted
from nestsum.reading.markup.pandoc import as_html
from nestsum.reading.markup.xhtml import Page
from nestsum.reading.metadata import stated_in
from nestsum.support.extras import require_extra

# By a directive's name: why all of it is left out, or only its argument.
_WHOLE = {
    Reason.CONTENTS: re.compile(r"toctree|contents|index|autosummary"),
    Reason.CODE: re.compile(
        r"literalinclude|doctest|test\w+|i?python|plot|graphviz|mermaid|productionlist|\w*module"
    ),
    Reason.LABEL: re.compile(r"title|meta|\w+author|tabularcolumns|sectnum"),
}
_ARGUMENT = re.compile(
    r"auto\w+|only|ifconfig|admonition|(?:group-)?tab(?:-item)?|function|class|method|option|\w+-\w+"
)
_DOMAIN = re.compile(r"^([ \t]*\.\. \w+):(?=\w+::)", re.M)
_NOTE = re.compile(r"^([ \t]*\.\. \[)(\d+|#[\w-]+)\]", re.M)
_FROM_FILE = re.compile(
    r"^[ \t]*\.\. (?:csv-table|raw)::.*(?:\n[ \t]+:(?!file:|url:).*)*+"
    r"\n[ \t]+:(?:file|url):[ \t]*(.*)(?:\n[ \t]+:.*)*",
    re.M,
)
_NUMBERED_ROLES = ("pep", "rfc")
_MARK = "data-reason"


def read_rst(data: bytes, encoding: str | None = None) -> Reading:
    require_extra("pandoc", "reading reStructuredText")
    text, warnings = decode_with_warnings(data, encoding)
    check_text(text)
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))
    root, log = as_html(_prepared(text), "rst", "reStructuredText")
    included = re.findall(r"Could not load include file (\S+)", log)
    if included := included + [found[1] for found in _FROM_FILE.finditer(text)]:
        warnings.append(
            f"the files that it includes were not read ({', '.join(included[:5])}): pass them too"
        )
    fields = _take_fields(root)
    _mend(root)
    page = Page(root)
    blocks = [
        Block(Kind.OMITTED, f"{name}: {value}", reason=Reason.FRONT_MATTER) for name, value in fields.items()
    ]
    if abstract := fields.get("abstract"):
        blocks[list(fields).index("abstract")] = Block(Kind.ABSTRACT, abstract)
    for block, holder in zip(page.blocks, page.holders, strict=True):
        reason = next(filter(None, (outer.get(_MARK) for outer in (holder, *holder.iterancestors()))), None)
        if block.kind is Kind.PARAGRAPH:
            # Pandoc leaves half of the " ::" that opens a literal block.
            block = replace(block, text=block.text.removesuffix(" :"))
        blocks.append(omitted(block, Reason(reason)) if reason else block)
    return Reading(promote_title(blocks), warnings, **stated_in(fields))


def _prepared(text: str) -> str:
    """Pandoc drops a note that nothing refers to, and takes ".. py:function::" for a comment."""
    used = set(re.findall(r"\[(\d+|#[\w-]+)\]_", text))
    text = _NOTE.sub(
        lambda note: note[0] if note[2] in used else f"{note[1]}note-{note[2].lstrip('#')}]", text
    )
    return _DOMAIN.sub(r"\1-", _FROM_FILE.sub("", text))


def _take_fields(root: Element) -> dict[str, str]:
    """The list of fields under the title."""
    first = next((child for child in root.iterfind("body/*") if child.tag not in ("h1", "h2")), None)
    if first is None or first.tag != "dl" or len(first) != 2 * len(first.findall("dt")):
        return {}
    fields = {
        text_of(name).lower(): text_of(value)
        for name, value in zip(first.findall("dt"), first.findall("dd"), strict=False)
    }
    if 2 * len(fields) != len(first) or not fields.keys() & {
        "author",
        "authors",
        "date",
        "version",
        "abstract",
    }:
        return {}
    if (above := first.getprevious()) is not None and above.tag == "h2":
        fields["subtitle"] = text_of(above)
        above.clear()
    first.clear()
    return fields


def _mend(root: Element) -> None:
    for role in root.iterfind(".//code[@role]"):
        name, text = str(role.attrib.pop("role")), role.text or ""
        # As Sphinx shows them: "the guide <guide>" by its words, and "~pump.start" by its last part.
        text = re.sub(r"(?<=\S)\s<[^<>]+>$|^~.*\.|^!", "", text)
        role.tag, role.text = "span", f"{name.upper()} {text}" if name in _NUMBERED_ROLES else text
    for term in root.iter("dt"):
        # A term or a field's name is no heading.
        term.tag = "p"
    for directive in list(root.iter("div")):
        name = (directive.get("class") or directive.get("id") or "").partition(" ")[0]
        if reason := next((reason for reason, names in _WHOLE.items() if names.fullmatch(name)), None):
            directive.set(_MARK, reason)
        elif name == "citations":
            directive.set("role", "doc-bibliography")
        elif len(directive) and directive[0].tag == "p":
            _mark_argument(directive[0], name)


def _mark_argument(first: Element, directive: str) -> None:
    version = (
        re.match(r"\S+", first.text or "") if re.fullmatch(r"version\w+|deprecated", directive) else None
    )
    if version:
        label = etree.Element("p", {_MARK: Reason.LABEL.value})
        label.text, first.text = f"{directive} {version[0]}", version.string[version.end() :]
        first.addprevious(label)
    elif _ARGUMENT.fullmatch(directive) and not is_running_text(text_of(first)):
        first.set(_MARK, Reason.LABEL)
