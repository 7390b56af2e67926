"""The options of a summary. Python, the command line, the API and workers take names, checks and help here.

To add one, give `Options` a field whose default keeps today's behaviour and, if a Python caller passes it to
`summarize`, a line in `Keywords`. Its flag, its field in the API and its place in a batch job follow.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import InitVar, dataclass, fields
from numbers import Integral, Real
from types import UnionType
from typing import Annotated, Any, Literal, Self, TypedDict, Union, get_args, get_origin

from nestsum.errors import OptionError
from nestsum.settings import SelectionMethod
from nestsum.summary import Role

OutputFormat = Literal["text", "markdown", "json", "html"]


@dataclass(frozen=True)
class Help:
    """What users are told of an option. One without a Help is for Python alone."""

    text: str
    metavar: str | None = None
    short_flag: str | None = None


@dataclass(frozen=True, kw_only=True)
class Options:
    """Checked when made. With `as_flags`, an error calls the options by their flags."""

    sentences: Annotated[int | None, Help("Choose exactly this many sentences.", "N", "-n")] = None
    words: Annotated[int | None, Help("Use at most this many words.", "N")] = None
    ratio: Annotated[float | None, Help("Keep this share of the sentences, up to 1.", "R")] = None
    tokens: int | None = None
    count_tokens: Callable[[str], int] | None = None
    query: Annotated[str | None, Help("Choose the sentences that answer a question, if any do.", "TEXT")] = (
        None
    )
    role: Annotated[tuple[Role, ...], Help("Choose only sentences with this role.")] = ()
    keep: Annotated[tuple[int, ...], Help("Always choose the sentence with this index.", "INDEX")] = ()
    per_section: Annotated[bool, Help("Summarize each top-level section.")] = False
    merge: Annotated[bool, Help("Make one summary of all the inputs.")] = False
    cite: Annotated[
        bool,
        Help("Make one text for a prompt, with labels for source, heading and page that count as words."),
    ] = False
    selection: Annotated[
        SelectionMethod | None, Help("How to choose from the scored sentences. Default: the model's own.")
    ] = None

    include_matter: Annotated[
        bool, Help("Take in front and back matter, such as funding and references.")
    ] = False
    encoding: Annotated[
        str | None, Help("Read a text file in this encoding, such as cp1252. Default: detect it.", "NAME")
    ] = None

    format: Annotated[OutputFormat, Help("json is one line a document; html is one page.")] = "text"
    all: Annotated[bool, Help("List every sentence, and mark the chosen ones.")] = False
    hide_citations: Annotated[bool, Help("Hide markers such as [3] and (Ames, 2019).")] = False

    as_flags: InitVar[bool] = False

    def __post_init__(self, as_flags: bool) -> None:
        def named(name: str) -> str:
            return OFFERED[name].flags[-1] if as_flags and name in OFFERED else name

        object.__setattr__(self, "query", (self.query or "").strip() or None)
        for option in OFFERED.values():
            object.__setattr__(self, option.name, option.checked(getattr(self, option.name), named))
        self._check_budget(named)
        if self.encoding is not None:
            check_encoding(self.encoding)
        for index in self.keep:
            if not isinstance(index, Integral) or index < 0:
                raise OptionError(f"{named('keep')} has {index!r}: give the index of a sentence, from 0")
        for name in ("keep", "per_section"):
            if self.merge and getattr(self, name):
                raise OptionError(
                    f"{named(name)} applies to one document at a time: "
                    f"leave out either it or {named('merge')}"
                )

    def _check_budget(self, named: Callable[[str], str]) -> None:
        counts = {"sentences": self.sentences, "words": self.words, "tokens": self.tokens}
        given = [named(name) for name, value in (counts | {"ratio": self.ratio}).items() if value is not None]
        if len(given) > 1:
            raise OptionError(f"{' and '.join(given)} each set the length: choose one budget")
        for name, value in counts.items():
            if value is not None and not (isinstance(value, Integral) and value >= 1):
                raise OptionError(f"{named(name)} is {value!r}: give a whole number, 1 or more")
        if self.ratio is not None and not (isinstance(self.ratio, Real) and 0 < self.ratio <= 1):
            raise OptionError(
                f"{named('ratio')} is {self.ratio!r}: give a share above 0 and at most 1, such as 0.2"
            )
        if (self.tokens is None) != (self.count_tokens is None):
            raise OptionError(
                "tokens and count_tokens go together: give the budget and a function that counts"
            )

    @property
    def reading(self) -> dict[str, Any]:
        """The keywords of `read` and `read_bytes`."""
        # A query reaches a document that is all table, and no empty input fails a merge.
        allow_empty = self.merge or self.query is not None
        return {"include_matter": self.include_matter, "encoding": self.encoding, "allow_empty": allow_empty}

    @classmethod
    def from_keywords(cls, keywords: Mapping[str, Any], *, merge: bool = False) -> Self:
        """From a Python call, which may name only `Keywords`."""
        if unknown := keywords.keys() - Keywords.__annotations__:
            raise TypeError(f"there is no option {min(unknown)}: use {', '.join(Keywords.__annotations__)}")
        return cls(**keywords, merge=merge)


def check_encoding(encoding: str) -> None:
    try:
        b" ".decode(encoding, errors="replace")
    except (LookupError, ValueError) as error:
        raise OptionError(
            f"there is no text encoding called {encoding!r}: give one such as utf-8, cp1252 or shift_jis"
        ) from error


class MergeKeywords(TypedDict, total=False):
    """The options of `merge` as a Python caller may write them, for type checkers."""

    sentences: int | None
    words: int | None
    ratio: float | None
    tokens: int | None
    count_tokens: Callable[[str], int] | None
    query: str | None
    cite: bool
    role: Role | Iterable[Role] | None
    selection: SelectionMethod | None


class Keywords(MergeKeywords, total=False):
    """Those of `summarize`."""

    keep: Iterable[int]
    per_section: bool


@dataclass(frozen=True)
class Option:
    """A field of `Options`, as the command line and the API offer it."""

    name: str
    type: Any
    default: Any
    help: Help

    @property
    def flags(self) -> list[str]:
        return [f"--{self.name.replace('_', '-')}", *filter(None, [self.help.short_flag])]

    @property
    def is_repeatable(self) -> bool:
        return get_origin(self.type) is tuple

    @property
    def value_type(self) -> Any:
        """The type of one value."""
        return get_args(self.type)[0] if get_origin(self.type) in (tuple, Union, UnionType) else self.type

    @property
    def choices(self) -> tuple[str, ...]:
        return get_args(self.value_type)

    def checked(self, value: Any, named: Callable[[str], str]) -> Any:
        """The value, with a repeatable option's as a tuple without repeats."""
        if value is None:
            return self.default
        is_several = self.is_repeatable and isinstance(value, Iterable) and not isinstance(value, str)
        values = list(value) if is_several else [value]
        for one in values:
            if self.choices and one not in self.choices:
                raise OptionError(f"{named(self.name)} is {one!r}: choose one of {', '.join(self.choices)}")
        return tuple(dict.fromkeys(values)) if self.is_repeatable else value


OFFERED = {
    field.name: Option(field.name, get_args(field.type)[0], field.default, get_args(field.type)[1])
    for field in fields(Options)
    if get_origin(field.type) is Annotated
}
