"""The facts that readers ask of every study, and the English forms in which papers state them.

A sentence can be about a trial's size or its registration without giving either, so these five are
found by their form, and a document that has none does not say.
"""

import re
from dataclasses import dataclass

from nestsum.language.answers import NUMBER_WORDS

_MOST_CHARACTERS = 1_000
_STUDY = "(?:study|trial|research|paper|experiment)"
_OPENING = (
    rf"(?:(?:what|which)(?: is| was| are| were|'s)? )?(?:the |its )?(?:(?:clinical )?{_STUDY}(?:'s)? )?"
)
_CLOSING = rf"(?: (?:was |is )?used)?(?: (?:of|in|for) (?:the|this) {_STUDY})?"
_PEOPLE = (
    "(?:patients|participants|subjects|volunteers|people|persons|individuals|adults|children|infants|women"
    "|men|students|adolescents|respondents|cases|neonates|smokers|mothers|couples|residents|workers|athletes)"
)
_TAKEN_IN = (
    "(?:enroll?ed|recruited|randomi[sz]ed|randomly (?:assigned|allocated|divided)|included|participated"
    "|took part|entered|registered)"
)
_COUNT = rf"(?<![\w.·-])(?:\d[\d,]*(?: \d\d\d)?|(?:(?:one|{NUMBER_WORDS})(?:-| and | )?)+)"
_HEAD_COUNT = (
    rf"(?:{_COUNT} (?!(?:year|month|week|day|hour|of)s?\b)(?:[a-z][\w/-]*,? ){{0,4}}?{_PEOPLE}\b"
    rf"|{_PEOPLE} \(n ?= ?\d+\))"
)
# What else a study may count: "48 classrooms", but not "48 weeks" or "two groups".
_MEASURES = (
    "(?:year|month|week|day|hour|minute|time|group|arm|treatment|condition|set|part|step|type|block|dose)s"
)
_UNITS = (
    r"(?:(?<![\w.·-])\d[\d,]*\d|\b(?:twelve|[a-z]+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:-\w+)?))"
    rf" (?:(?!(?:{_MEASURES}|of|and|to|in|for)\b)[a-z][\w-]* ){{0,3}}?"
    rf"(?!(?:{_MEASURES}|was|has)\b)(?:[a-z]{{2,}}s|mice)\b"
)
_SAMPLED = (
    "(?:enroll?ed|recruited|randomi[sz]ed|randomly divided|assigned|allocated|studied|surveyed|interviewed"
    "|sampled|followed|planted)"
)
_UNIT_COUNT = (
    rf"\b(?:{_SAMPLED}|(?:study|trial|sample) (?:included|comprised)) (?:a total of |all )?{_UNITS}"
    rf"|{_UNITS}[^.;]{{0,60}}\b(?:were (?:randomly )?{_SAMPLED}|took part|participated)"
)
_DESIGN = (
    r"(?:(?:non-?)?randomi[sz]ed|(?:double|single|triple|assessor)[- ](?:blind|mask)(?:ed)?|open[- ]label"
    r"|(?:placebo|sham|active)[- ]controlled|phase (?:[1-4]|i{1,3}|iv)[ab]?|(?:single|two|three)[- ]arm"
    r"|cross-?over|parallel[- ](?:group|arm)|factorial|cohort|case[- –]control|cross[- ]sectional"
    r"|observational|(?:pro|retro)spective|longitudinal|quasi-experimental|qualitative|non-?inferiority"
    r"|(?:multi|single)[- ]?cent(?:er|re))\b"
)
_ENDPOINT = (
    r"\b(?:primary|main|principal|chief) (?:[\w-]+ ){0,2}?"
    r"(?:end[- ]?points?|outcomes?(?: measures?| variables?)?)\b"
)
_REGISTRY_NUMBER = (
    r"\b(?:NCT ?\d{8}|ISRCTN:? ?\d{8}|ACTRN ?\d{14}|UMIN[- ]?(?:CTR)?\W{0,3}\d{6,}|ChiCTR[\w-]*\d{6,}"
    r"|DRKS\d{8}|CTRI/\d{4}/|IRCT\d{8,}|jRCT\w?\d{6,}|KCT\d{7}|NTR ?\d{3,}"
    r"|PACTR\d{10,}|TCTR\d{8,}|CRD\d{11}|20\d\d-\d{6}-\d\d)"
)
_OTHERS_WORK = (
    r"\bet al\b|\b(?:previous|earlier|prior|recent|another|other|several|published|future|further)(?:ly)?"
    r"(?: [\w-]+){0,4} (?:stud(?:y|ies)|trials?|reports?|reported)\b|\bmeta-analys"
)
_CITATION = r"\[\d+[\d,–\- ]*\]|\(\d{1,2}(?:[,–-] ?\d{1,2})*\)\.?$|[a-z)][.,]\d{1,2}(?:[,–-]\d{1,2})*(?: |$)"
_OWN_WORK = rf"\b(?:we|our|this|the (?:present|current) {_STUDY})\b"
_FIELD = r"\b(?:sample size|design|end[- ]?point|outcome|registration(?: number)?):"
_STUDY_TERM = rf"\b(?:{_STUDY}|sample|end[- ]?point|enrol|randomi|regist|nct|isrctn|patients|participants)"


@dataclass(frozen=True)
class Fact:
    """Patterns, which ignore case. A sentence must have `stated`, and `signs` weigh for or against it."""

    asked: str
    stated: str
    signs: dict[str, float]

    def weight(self, sentence: str) -> float | None:
        sentence = sentence[:_MOST_CHARACTERS]
        if not re.search(self.stated, sentence, re.IGNORECASE):
            return None
        signs = {_OTHERS_WORK: -3.0, _CITATION: -1.0, _OWN_WORK: 0.5, _FIELD: 1.5} | self.signs
        return sum(weight for sign, weight in signs.items() if re.search(sign, sentence, re.IGNORECASE))


_FACTS = (
    Fact(
        rf"(?:total )?sample size|(?:total )?number of {_PEOPLE}(?: {_TAKEN_IN})?|enroll?ment|n"
        rf"|how (?:large|big) (?:was|is) the (?:sample|{_STUDY})"
        rf"|how many {_PEOPLE}(?: (?:were|are|was|will be))?(?: {_TAKEN_IN}| there| studied)?",
        rf"{_HEAD_COUNT}.*\b(?:{_TAKEN_IN}|assigned|required|needed)\b"
        rf"|\b(?:{_TAKEN_IN}|enroll?|recruit|randomi[sz]e|total of|(?:sample|study|trial|cohort) "
        rf"(?:of|comprised|consisted of))\b.{{0,40}}{_HEAD_COUNT}"
        rf"|{_UNIT_COUNT}"
        r"|\bsample size\b[^.\d]{0,30}(?:\b(?:of|was|is|be|at)|:) (?:n ?= ?)?\d",
        {
            rf"{_HEAD_COUNT}[^.;]{{0,80}}\b(?:were|was|will be) (?:\w+ ){{0,3}}{_TAKEN_IN}|{_HEAD_COUNT} "
            r"(?:participated|took part)"
            rf"|\b(?:{_TAKEN_IN}|enroll?|recruit) (?:a total of )?{_HEAD_COUNT}": 2.0,
            _UNIT_COUNT: 0.5,
            r"\b(?:enroll?|recruit|randomi[sz]|randomly)": 1.0,
            r"\btotal\b|\bsample size\b|\bbetween \w+,? (?:\d+, )?\d{4}|\bfrom \w+,? (?:\d+, )?\d{4}": 1.0,
            r"\b(?:subgroup|subset|remaining|excluded|withdrew|lost to|died|per (?:group|arm)|each "
            r"(?:group|arm))\b": -1.0,
            r"\d ?%\)|\bpower\b": -1.0,
        },
    ),
    Fact(
        rf"{_STUDY} (?:design|type)|design|(?:what )?(?:kind|type|sort) of {_STUDY}"
        r"(?: (?:is|was) (?:this|it))?"
        rf"|how was the {_STUDY} designed",
        rf"\b{_DESIGN}[^.;]{{0,80}}\b(?:study|trial|design|survey|experiment|rct)\b|\b"
        rf"(?:study|trial|design)(?: (?:was|is)|:) [^.;]{{0,30}}\b{_DESIGN}"
        r"|\b(?:was|were|will be) (?:randomly (?:assigned|allocated)|randomi[sz]ed)\b",
        {
            rf"\b{_DESIGN}.*\b(?:study|trial|design)\b": 0.5,
            rf"\b{_DESIGN}.*\b{_DESIGN}": 1.0,
            rf"\b{_DESIGN}.*\b{_DESIGN}.*\b{_DESIGN}": 1.0,
            rf"\b(?:this|(?:the|our) (?:\w+ )?{_STUDY}) (?:\w+ )?(?:was|is|will be)\b|\bwe (?:\w+ )?"
            r"(?:conducted|did|performed|designed|undertook|carried out|used)\b"
            rf"|\bthis {_DESIGN}|\b(?:{_STUDY}|design) was (?:conducted|performed|carried out|used)": 2.0,
            r"\b(?:needed|warranted|should|limitations?)\b": -2.0,
        },
    ),
    Fact(
        r"(?:primary|main)(?: and secondary)?(?: efficacy| study)? "
        r"(?:end[- ]?points?|outcomes?(?: measures?)?)",
        _ENDPOINT,
        {
            rf"{_ENDPOINT}(?:[^.;,]{{0,50}} (?:was|is|were|are|will be|included?)\b"
            r"(?! (?:not|met|observed|analy[sz]ed|similar|shown|compared|\w+ly))|:)"
            rf"|\b(?:as|was|is|were) (?:the|our) {_ENDPOINT}": 2.5,
            rf"^(?:the|our) {_ENDPOINT}": 1.0,
            r"\bp ?[<=]|\bCI\b|\bpower\b|\bsample size\b|\banalys[ie]s\b": -1.0,
        },
    ),
    Fact(
        r"(?:registration|registry)(?: (?:number|no|id|identifier|code))|trial "
        r"(?:registration|id|identifier|number)"
        r"|(?:nct|isrctn|clinicaltrials\.gov)(?: (?:number|id|identifier))?|"
        rf"(?:was|is|where (?:was|is)) the {_STUDY} registered",
        rf"{_REGISTRY_NUMBER}|\bregist(?:ration|ered|ry)\b[^;]{{0,80}}"
        rf"(?:\b(?:number|no|id|identifier)\b\W{{0,3}}(?:is |was )?[\w/-]*\d{{3}}|\d{{6}})"
        r"|\bregistration number(?::| is| was) \S*\d",
        {_REGISTRY_NUMBER: 2.0, r"\bregist|\bidentifier\b": 2.0},
    ),
    Fact(
        r"funding(?: sources?| statement)?|funders?|sponsors?|sources? of funding|financial support"
        rf"|(?:who (?:funded|sponsored|financed|paid for)|how was) (?:it|this|(?:the|this) (?:{_STUDY}|work))"
        r"(?: funded| financed)?",
        r"\b(?:funded|sponsored|financed)\b|\b(?:funding|funders?|sponsors?)\b|\bfinancial(?:ly)? support"
        rf"|\bgrants? (?:from|no|number|agreement)\b|\b(?:{_STUDY}|work|project) (?:\w+ ){{1,4}}supported\b",
        {
            # Money is the subject of many a sentence that is not about the work's own.
            "": -1.75,
            rf"\b(?:{_STUDY}|work|project) (?:[\w-]+[ -]){{1,4}}"
            r"(?:funded|sponsored|financed|supported (?:in part )?by)\b"
            r"|^funding\b|\breceived? (?:\w+ ){0,3}(?:funding|grant|support)": 3.0,
            r"\bgrants?\b|\bfunded by\b|\bfinancial(?:ly)? support": 1.0,
            r"\bno role\b|\bnot involved\b": -1.5,
        },
    ),
)  # fmt: skip


def fact_asked(query: str) -> Fact | None:
    """The fact, if the query asks for it and no more: "How was the sample size chosen?" does not."""
    plain = " ".join(query.replace("’", "'").lower().split()).strip(" ?.:")
    return next(
        (fact for fact in _FACTS if re.fullmatch(f"{_OPENING}(?:{fact.asked}){_CLOSING}", plain)), None
    )


def names_a_study(query: str) -> bool:
    """As "sample size" does. "Design" and "How many children?" may be asked of any text."""
    return re.search(_STUDY_TERM, query, re.IGNORECASE) is not None
