"""The few names that the layout rules need. The upper-case patterns without spaces match a title's `key`."""

import re

ABSTRACT = re.compile("abstract|resumen|resumo|résumé|zusammenfassung|samenvatting|riassunto|аннотация|摘要")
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
REFERENCES = re.compile(
    "references?(?:andnotes|cited|list)?|notesandreferences|bibliography|(?:literature|works)cited"
    "|références|referencias|referências|bibliographie|bibliografía|literatur(?:verzeichnis)?|参考文献"
)
CONTENTS = re.compile(
    ".{0,40}tableofcontents|contents?|listof(?:figures|tables|illustrations)"
    "|inhalt(?:sverzeichnis)?|tabledesmatières|sommaire|índice|目录|目次"
)

CAPTION = re.compile(
    r"(?i:(?:supplementa(?:ry|l) |extended data )?"
    r"(?:f ?i ?g ?u ?r ?[ea]|t ?a ?b ?l ?[ea]|fig|tab|scheme|chart|graph|exhibit|listing|algorithm|plate|box"
    r"|panel|abbildung|abb|tabelle|tableau|рис|таблица|图|表))"
    r"[.\s]*(?:[A-Z]?[.-]?\d+(?:[.–-]\d+)*[a-zA-Z]?|[IVX]+)\b\s*"
)
KEYWORDS = re.compile(r"(?i:k ?e ?y[ -]?w ?o ?r ?d ?s?|index terms|ccs concepts|mots.cl[ée]s|关键词)\b")
IMPRINT = re.compile(
    r"[*∗†‡\s]*(?:©|Copyright\b|(?i:(?:address (?:for )?)?correspond(?:ence(?: to| should|\s?:)|ing authors?)"
    r"|(?:how )?to cite this|(?:please )?cite this|(?:received|accepted|published(?: online)?):? \w+[ ./-]\w+,?[ ./-]\d"
    r"|(?:citation|e-?mail|doi|orcid|received|editor|issn|isbn|pacs|msc|jel)(?: [\w()]+){0,2}\s?:"
    r"|permission to make digital|this (?:article|work) is (?:licensed|distributed)|this is an open.access))"
)
