"""Whether a text ends as a sentence does."""

import re

_STOP = re.compile(
    r"""(?!(?<=\d)\.\d)[.!?…。！？｡।॥؟۔።။។։][\s"'”’»«“)\]」』）_*]{0,4}
        (?:\[[^\[\]]{1,30}\],?\ ?|\(?[\d⁰¹²³⁴-⁹]{1,3}\)?[,–-]?){0,8}(?<![,–-])$""",
    re.VERBOSE,
)


def is_stopped(text: str) -> bool:
    """Whether the text ends as a sentence does."""
    return text.endswith(".") or _STOP.search(text[-80:].rstrip()) is not None
