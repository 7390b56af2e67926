"""The kind of answer that an English question wants, and how a sentence shows that it has one."""

import re
from dataclasses import dataclass

NUMBER_WORDS = (
    "two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
    "|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundreds?|thousands?|millions?|billions?|dozens?"
)
# As `split_words` gives them: "t" is the end of "isn't".
NEGATIONS = frozenset({"no", "not", "never", "cannot", "t", "neither", "nor", "without"})
_AMOUNT = rf"(?:(?<![\w\[])\d[\d,.]*(?![\d,–-]*\])|\b(?:one|half|{NUMBER_WORDS})\b)"
_MONTH = (
    "january|february|march|april|(?-i:May)|june|july|august|september|october|november|december"
    "|(?:mon|tues|wednes|thurs|fri|satur|sun)days?"
)
_PERIOD = "(?:second|minute|min|hour|h|day|night|week|month|year|decade|semester)s?"


@dataclass(frozen=True)
class Kind:
    """Two patterns, which ignore case: for the question, and for a sentence that may answer it."""

    asked: str
    shown: str

    def is_asked(self, query: str) -> bool:
        return re.search(self.asked, query, re.IGNORECASE) is not None

    def is_shown(self, sentence: str) -> bool:
        return re.search(self.shown, sentence, re.IGNORECASE) is not None


# The first that fits a question is its kind. The trained ranker depends on their order.
KINDS = {
    "money": Kind(
        r"\b(?:costs?|prices?|pricing|fees?|salary|expensive|revenue|budget)\b"
        r"|\bhow much\b(?: money| (?:is|are|was|were)\b|.*\b(?:pay|paid|charge|spend|spent|worth))",
        r"[$£€¥₹]\s?\d|\d\s?(?:[$£€]|p\b)|\b(?:dollars?|euros?|pounds|cents?|usd|eur|gbp|free)\b",
    ),
    "period": Kind(
        r"\bhow (?:long|often|soon|quick(?:ly)?|old|many (?:hour|day|week|month|year)s)\b"
        r"|\b(?:duration|period|deadline|what age)\b",
        rf"(?:{_AMOUNT}|\b(?:an?|every|each|per|several|few))[ -](?:\w+ )?{_PERIOD}\b"
        r"|\b(?:daily|weekly|monthly|yearly|annually|overnight|aged?)\b",
    ),
    "date": Kind(
        r"(?:^|, |\b(?:since|until|by) )when\b|\bwhen\W*$"
        r"|\b(?:what|which) (?:year|date|day|month|time|century|decade)s?\b|\b(?:date|hours)\b",
        rf"\b(?:1\d|20)\d\ds?\b|\b(?:{_MONTH}|century|ago|(?-i:BCE?|AD|CE))\b|\d"
        r"(?:st|nd|rd|th|:\d\d| ?[ap]m)\b",
    ),
    "number": Kind(
        r"\bhow (?:many|much|far|large|big|high|tall|heavy|fast|wide|deep|hot)\b"
        r"|\b(?:percent(?:age)?|proportion|number of|rate|size|amount|limit|dose|temperature|population)\b",
        _AMOUNT,
    ),
    "address": Kind(
        r"\b(?:e-?mail|(?:tele)?phone|contact|url|website|link|(?:code|data)\b.*\bavailab\w+)\b",
        r"\w@\w|https?://|\bwww\.|\w\.(?:com|org|net|io)\b|\+?\d[\d ()-]{8,}\d",
    ),
    "name": Kind(
        r"\b(?:who|whom|whose|where|name|named|called)\b"
        r"|\b(?:what|which) (?:city|country|company|firm|state|person|team|organi[sz]ation)\b",
        r"(?-i:[a-z,] [A-Z][a-z]|^[A-Z][a-z]+ [A-Z][a-z])",
    ),
    "reason": Kind(
        r"\b(?:why|reasons?|cause[ds]?|purpose)\b",
        r"\b(?:because|since|due to|owing to|so that|in order to|as a result|reasons?|cause[ds]?"
        r"|therefore)\b",
    ),
}


def kind_asked(query: str) -> str | None:
    return next((name for name, kind in KINDS.items() if kind.is_asked(query)), None)
