"""A document's discourse tree for the terminal, and both kinds of tree for JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from nestsum.document import Document
from nestsum.parsing.nested import Discourse
from nestsum.parsing.syntax import SyntaxTree
from nestsum.render.escape import printable
from nestsum.render.phrasing import counted
from nestsum.support.heads import ROOT

_DEEPEST_INDENT = 12
_LEAST_TEXT = 20


def trees_record(document: Document, discourse: Discourse, syntax: Sequence[SyntaxTree]) -> dict[str, Any]:
    """The keys that `outline --trees` adds to a corpus record."""
    return {
        "discourse": {"heads": discourse.heads, "tree": discourse.nodes},
        "syntax": [
            {
                "words": [
                    sentence.text[start:end] for start, end in zip(tree.starts, tree.ends, strict=True)
                ],
                "starts": tree.starts,
                "heads": tree.heads,
                "relations": tree.relations,
            }
            for sentence, tree in zip(document.sentences, syntax, strict=True)
        ],
    }


def format_discourse(document: Document, heads: Sequence[int], *, width: int | None = None) -> str:
    """Each sentence under the one that it supports. Sentences are shortened to fit a `width`."""
    sizes = f"{counted(len(heads), 'sentence')}, {counted(heads.count(ROOT), 'root')}"
    lines = [f"{document.id}: {sizes}. Each sentence stands under the one that it supports."]
    for lead, index in _branches(heads):
        text = document.sentences[index].text
        room = len(text) if width is None else max(width - len(lead), _LEAST_TEXT)
        lines += [""] * (heads[index] == ROOT)
        lines.append(lead + (text if len(text) <= room else text[: room - 1] + "…"))
    return "\n".join(map(printable, [document.title, *lines] if document.title else lines))


def _branches(heads: Sequence[int]) -> Iterator[tuple[str, int]]:
    """Depth first, what is drawn before each sentence, and its index."""
    children: dict[int, list[int]] = {}
    for index, head in enumerate(heads):
        children.setdefault(head, []).append(index)
    waiting = [(root, "", 0) for root in reversed(children[ROOT])]
    while waiting:
        index, indent, depth = waiting.pop()
        is_last = index == children[heads[index]][-1]
        branch, below = ("", "") if not depth else ("└─ ", "   ") if is_last else ("├─ ", "│  ")
        # Past the deepest indent, the lines no longer show the head.
        note = f" (under {heads[index]})" if depth > _DEEPEST_INDENT else ""
        yield f"{indent}{branch}{index}{note}  ", index
        indent += below if depth < _DEEPEST_INDENT else ""
        waiting += [(child, indent, depth + 1) for child in reversed(children.get(index, []))]
