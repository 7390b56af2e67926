"""Classes of section titles, as in HiStruct+ (appendix A.2). The keywords are our own."""

import re
from collections.abc import Mapping, Sequence

TitleClasses = Mapping[str, Sequence[str]]

# A keyword matches at the start of a word: "method" finds "Methods" and "Methodology".
TEN_CLASSES: TitleClasses = {
    "introduction": ("introduction", "overview", "motivation", "aim", "objective", "purpose", "preface"),
    "background": ("background", "related work", "previous work", "prior work", "literature", "review"),
    "case": ("case",),
    "theory": ("theor", "proof", "preliminar", "problem", "formulation", "formalism", "notation", "lemma"),
    "method": (
        "method",
        "material",
        "patients",
        "subjects",
        "participants",
        "procedure",
        "approach",
        "design",
        "setup",
        "implementation",
        "algorithm",
        "statistic",
        "experimental section",
    ),
    "result": ("result", "finding", "experiments", "evaluation", "observations", "ablation"),
    "discussion": ("discussion", "limitation", "implication", "interpretation"),
    "conclusion": (
        "conclu",
        "summary",
        "outlook",
        "future",
        "recommendation",
        "final remarks",
        "key message",
        "key points",
    ),
    "reference": ("references", "bibliography", "works cited"),
    "additional information": (
        "acknowledg",
        "funding",
        "financial support",
        "conflict of interest",
        "conflicts of interest",
        "competing interest",
        "disclosure",
        "author contribution",
        "ethic",
        "consent",
        "supplementa",
        "supporting information",
        "appendix",
        "abbreviation",
    ),
}


def matching_classes(title: str, classes: TitleClasses = TEN_CLASSES) -> list[str]:
    """The names of the classes that have a keyword in the title."""
    words = " " + " ".join(re.findall(r"[^\W\d_]+", title.casefold()))
    return [name for name, keywords in classes.items() if any(f" {keyword}" in words for keyword in keywords)]
