"""The few names and labels that the layout rules need. The first four match a title's `key`."""

import re

from nestsum.reading.heading_names import Name, name_of

ABSTRACT_PART = re.compile(
    "(?:background|introduction|context|importance|rationale|aims?|objectives?|purpose|study|design|settings?"
    "|materials?|methods?|methodology|patients|participants|subjects|interventions?|main|principal|outcomes?"
    "|measures?|results?|findings|discussion|conclusions?|interpretation|significance|relevance|case"
    "|presentation|trial|registration|funding|and){1,4}"
)
INTRODUCTION = re.compile("introduction|background|introducción|introdução|einleitung|введение|引言")
METHODS = re.compile(
    "(?:(?:materials?|patients|subjects)and)?method(?:s|ology)?(?:andmaterials|design)?"
    "|experimental(?:section|procedures)?"
)
FINDINGS = re.compile("results?(?:anddiscussions?)?|discussions?(?:andconclusions?)?|conclusions?")

CAPTION = re.compile(
    r"(?i:(?:supplementa(?:ry|l) |extended data )?"
    r"(?:f ?i ?g ?u ?r ?[ea]|t ?a ?b ?l ?[ea]|fig|tab|scheme|chart|graph|exhibit|listing|algorithm|plate|box"
    r"|panel|abbildung|abb|tabelle|tableau|рис|таблица|图|表))"
    r"[.\s]*(?:[A-Z]?[.-]?\d+(?:[.–-]\d+)*[a-zA-Z]?|[IVX]+)\b\s*"
)
STATEMENT = re.compile(
    r"(?i:theorem|lemma|corollary|proposition|definition|remark|claim) [A-Z]?\.?\d|Proof(?:\.|$| of [TLCP])"
)
KEYWORDS = re.compile(
    r"(?i:k ?e ?y[ -]?w ?o ?r ?d ?s?|index terms|ccs concepts|mots.cl[ée]s|关键词)\b"
    r"(?! (?:and|are|is|can|may|in|of|that) )"
)
IMPRINT = re.compile(
    r"""[*∗†‡\s]*(?=[^a-z])(?i:
        © | copyright\s?(?:[:©(]|\d{4})
      | (?:address\ (?:for\ )?)?correspond(?:ence(?:\ to|\ should|\s?:)|ing\ authors?)
      | (?:(?:how\ )?to\ |please\ )?cite\ this | acm\ reference\ format | permission\ to\ make\ digital
      | (?:received|accepted|published(?:\ online)?):?\ \w+[\ ./-]\w+,?[\ ./-]\d
      | (?:citation|e-?mail|doi|orcid|received|editor|issn|isbn|pacs|msc|jel)(?:\ [\w()]+){0,2}\s?:
      | this\ (?:article|work)\ is\ (?:licensed|distributed) | this\ is\ an\ open.access
    )""",
    re.VERBOSE,
)


def name(text: str) -> Name:
    """What a heading of these words would be, even if its letters are spaced out."""
    if len(text) > 80:
        return Name.BODY
    if text.lower().endswith("table of contents"):
        return Name.CONTENTS
    found = name_of(text)
    return name_of(text.replace(" ", "")) if found is Name.BODY and " " in text[1:4] else found
