"""The facts that readers ask of every study, and the English forms in which papers state them.

A sentence can be about a trial's size or its registration without giving either, so these are
found by their form, and a document that has none does not say.
"""

import re
from dataclasses import dataclass

from nestsum.language.answers import NUMBER_WORDS

_MOST_CHARACTERS = 1_000
_STUDY = "(?:study|trial|research|paper|experiment)"
# Words that change nothing in what a query asks for.
_FILLER = (
    rf"(?:clinical )?{_STUDY}s?(?: have| has)?|article|work|what|whats|which|is|was|are|were|be|been|will|did"
    "|does|do|the|a|an|its|it|this|that|their|they|authors|researchers|investigators|there|of|in|into|for|on"
    "|s|and|or|if|any|use[ds]?|describe[ds]?|state[ds]?|report(?:s|ed)?|give|tell|me|list|find|please|exact"
    "|exactly|actual|actually"
)
_ANYONE = "(?:patients|participants|subjects|volunteers|people|persons|individuals)"
_PEOPLE = (
    f"(?:{_ANYONE}|adults|children|infants|women"
    "|men|students|adolescents|respondents|cases|neonates|smokers|mothers|couples|residents|workers|athletes)"
)
_SAMPLE = "(?:sample|cohort|study(?: population)?|trial(?: population)?)"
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
    r"|cross-?over|parallel[- ](?:group|arm)|factorial|case[- –]control|cross[- ]sectional"
    r"|cohort(?= study| design)|observational|(?:pro|retro)spective|longitudinal|quasi-experimental"
    r"|qualitative|non-?inferiority|(?:multi|single)[- ]?cent(?:er|re))\b"
)
_ENDPOINT = (
    r"\b(?:primary|main|principal|chief) (?:[\w-]+ ){0,2}?"
    r"(?:end[- ]?points?|outcomes?(?: measures?| variables?)?|efficacy (?:variable|parameter|measure)s?)\b"
)
_REGISTRY = "(?:pre ?)?regist(?:ration|ry|ered)|nct|isrctn|umin|eudract|clinical ?trials gov"
_FUNDS = "funding|funders?|funded|financed|sponsor(?:s|ed|ship)?|financial support|who paid"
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
_STUDY_TERM = rf"\b(?:{_STUDY}|sample size|randomi[sz]ed|rct|nct|isrctn|clinicaltrials|patients)\b"
_SPAN = rf"(?:{_COUNT}(?:[.·]\d+)?|\ba)[- ]?(?:\w+ )?(?:hour|day|week|month|year)s?\b"
_FOLLOW_UP = r"\bfollow(?:ed)?[- ]?up\b"
_FOLLOWED = (
    rf"{_FOLLOW_UP}(?: (?:period|time|duration|length))?(?: [^.;]{{0,30}}?)?"
    rf"(?: (?:of|was|is|lasted|be|for|until|up to)|:) (?:\w+ ){{0,3}}{_SPAN}"
    rf"|\bfollowed (?:\w+ ){{0,4}}(?:for|over|until) (?:\w+ ){{0,3}}{_SPAN}"
)
_WATCHED = (
    r"\b(?:observed|monitored|tracked|measured|counted|recorded|assessed|examined)\b[^.;,]{0,60}"
    rf" (?:for|over) (?:a period of |up to )?{_SPAN}"
)


@dataclass(frozen=True)
class Fact:
    """Patterns, which ignore case.

    A query must have `asked`, and no words but `words` and filler. A sentence must have `stated`,
    and `signs` weigh for or against it.
    """

    asked: str
    words: str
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
        rf"{_SAMPLE} sizes?|(?:size of|how (?:large|big)) .*{_SAMPLE}|enroll?ment|n"
        rf"|(?:how many|number|no|total) .*(?:{_PEOPLE}|{_TAKEN_IN})|(?:patient|participant|subject) count",
        rf"{_TAKEN_IN}|{_PEOPLE}|{_SAMPLE}|enroll?(?:ment)?|recruit|include|involved?|participate|take part"
        "|randomi[sz]e|studied|total|overall|altogether|all|final|number|no|n|count|sizes?|how many"
        "|how (?:large|big)|patient|participant|subject",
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
        rf"design(?:ed)?|{_STUDY} type|(?:kind|type|sort) of .*{_STUDY}|rct|(?:was|is) .*randomi[sz]ed",
        "how(?=.* designed)|design(?:ed)?|kind|type|sort|rct|randomi[sz]ed|controlled|observational"
        "|experimental|overall|methodology|methodological|conducted|done",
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
        "(?:primary|main|principal|chief) .*(?:end ?points?|outcomes?)",
        "primary|main|principal|chief|efficacy|end ?points?|outcomes?|measure[ds]?|variables?|as|name"
        "|how(?=.* define)|defined?|definition|prespecified",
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
        rf"{_REGISTRY}|{_STUDY} (?:id|identifier|number)",
        rf"{_REGISTRY}|numbers?|no|id|identifier|identification|code|details|where|under|with|protocol",
        rf"{_REGISTRY_NUMBER}|\bregist(?:ration|ered|ry)\b[^;]{{0,80}}"
        rf"(?:\b(?:number|no|id|identifier)\b\W{{0,3}}(?:is |was )?[\w/-]*\d{{3}}|\d{{6}})"
        r"|\bregistration number(?::| is| was) \S*\d",
        {
            _REGISTRY_NUMBER: 2.0,
            r"\bregist|\bidentifier\b": 2.0,
            # An ethics committee numbers its approvals too.
            rf"^(?!.*(?:{_REGISTRY_NUMBER}|\bregist(?:er|ry)\b|clinical ?trials?))"
            r".*\b(?:ethic|review board)": -5.0,
        },
    ),
    Fact(
        _FUNDS,
        rf"{_FUNDS}|who|how|by|whom|sources?|statement|where|came|come|from|provided|received?",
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
    Fact(
        r"(?:how long|length|duration|median|mean|average) .*follow(?:ed|up)?"
        r"|follow ?up (?:length|duration|period|time)",
        rf"{_PEOPLE}|follow(?:ed)?(?: ?up)?|how long|length|duration|period|time|last|median|mean|average",
        rf"{_FOLLOWED}|{_SPAN} (?:of )?{_FOLLOW_UP}|{_WATCHED}",
        {
            _FOLLOWED: 2.5,
            rf"\b(?:median|mean|average) (?:\w+ ){{0,3}}{_FOLLOW_UP}": 1.5,
            rf"{_SPAN} (?:of )?{_FOLLOW_UP}": 0.5,
            # One visit is not the whole of it.
            rf"\b(?:after|at|by)\b[^.;]{{0,40}} {_SPAN} (?:of )?{_FOLLOW_UP}": -1.5,
            r"\blost? to\b|\bp ?[<=]": -0.5,
        },
    ),
)  # fmt: skip


def fact_asked(query: str) -> Fact | None:
    """The fact, if the query asks for it and no more: "How was the sample size chosen?" does not."""
    unnamed = re.sub(rf"\b(?<=the )[A-Z][\w-]+ (?={_STUDY})", "", query)
    plain = " ".join(re.findall(r"\w+", unnamed.lower().replace("#", " number ")))
    if counted := counted_in(plain):
        plain = plain.replace(counted, "people")
    for fact in _FACTS:
        others = re.sub(rf"\b(?:{fact.words}|{_FILLER})\b", "", plain)
        if re.search(rf"\b(?:{fact.asked})\b", plain) and not others.strip():
            return fact
    return None


def counted_in(query: str) -> str:
    """Such as "women" or "schools", if the query asks how many of those a study took in."""
    found = re.search(
        rf"\b(?:how many|number of) (?!{_ANYONE})({_PEOPLE}\b|(?:\w{{3,}}s|mice)\b(?=.*\b{_SAMPLED}))",
        query.lower(),
    )
    return found[1] if found else ""


def names_a_study(query: str) -> bool:
    """As "sample size" does. "Design" and "How many participants?" may be asked of any text."""
    return re.search(_STUDY_TERM, query, re.IGNORECASE) is not None
