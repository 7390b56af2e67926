"""The result of an evaluation. Scores and rates run from 0 to 100."""

from dataclasses import asdict, dataclass
from typing import Any

from nestsum.evaluation.significance import Difference, Interval

VERSION = 1


@dataclass(frozen=True, kw_only=True)
class Positions:
    """The share of a system's sentences at each index from 0, and in each twentieth of the document."""

    by_index: list[float]
    by_part: list[float]


@dataclass(frozen=True, kw_only=True)
class SystemResult:
    """`leaning` and `positions` are None where most of the sentences do not stand in the documents."""

    name: str
    signature: str
    scores: dict[str, Interval]
    measures: dict[str, float]
    """Those of `marks.MEASURES` that the corpus can tell."""
    sentences: float
    words: float
    leaning: float | None
    figures: float
    redundancy: float
    positions: Positions | None


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """`system` minus `baseline`, on the same documents."""

    system: str
    baseline: str
    differences: dict[str, Difference]


@dataclass(frozen=True, kw_only=True)
class Reference:
    """The authors' own summaries, as a yardstick."""

    sentences: float
    words: float
    figures: float
    redundancy: float


@dataclass(frozen=True, kw_only=True)
class Report:
    documents: int
    left_out: int
    lead_sentences: int | None
    reference: Reference
    systems: list[SystemResult]
    comparisons: list[Comparison]
    signature: str


def report_record(report: Report, corpora: list[str]) -> dict[str, Any]:
    return {"version": VERSION, "corpora": corpora, **rounded(asdict(report))}


def rounded(value: Any) -> Any:
    """Nested values with floats cut to four places: later ones depend on the processor."""
    if isinstance(value, dict):
        return {key: rounded(item) for key, item in value.items()}
    if isinstance(value, list):
        return [rounded(item) for item in value]
    return round(value, 4) if isinstance(value, float) else value
