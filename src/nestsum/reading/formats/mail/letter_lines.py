"""The lines around a letter's own words: greetings, signatures, and what introduces a quoted message."""

import re

from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.reading.formats.mail.mime import name_in
from nestsum.reading.markup.cover import is_cover_line
from nestsum.reading.markup.evidence import is_running_text
from nestsum.reading.prose import is_unstopped_statement

_FROM, _WROTE = EVERY_LANGUAGE.pattern("mail.sender"), EVERY_LANGUAGE.pattern("mail.wrote")
FROM = re.compile(rf"\*?{_FROM} ?[:：]\*? ?(?P<sender>\S.*)", re.I)
FIELD = re.compile(rf"\*?{EVERY_LANGUAGE.pattern('mail.fields')} ?[:：]", re.I)
SEPARATOR = re.compile(
    rf"[-_ ]{{0,40}}{EVERY_LANGUAGE.pattern('mail.separator')}:?[-_ ]{{0,40}}|_{{20,}}", re.I
)
DEVICE = re.compile(EVERY_LANGUAGE.pattern("mail.device"), re.I)
NOTICE = re.compile(EVERY_LANGUAGE.pattern("mail.notice"), re.I)
_GREETING = re.compile(rf"{EVERY_LANGUAGE.pattern('mail.greeting')}(?:,? [^\s,!]+){{0,5}}[,:!]?", re.I)
_SIGN_OFF = re.compile(rf"--|{EVERY_LANGUAGE.pattern('mail.sign_off')}[,.!]?(?-i:(?: [A-Z]\w*){{0,2}})", re.I)
_INTRODUCTION = re.compile(rf"(?P<before>.*?)\W?(?<![a-z]){_WROTE}(?P<after>[^:]{{0,120}})[:：]", re.I | re.S)
_DATE = re.compile(
    r".*(?:\d:\d\d(?::\d\d)?(?: ?[AP]M\b| Uhr| [+-]\d{4})*|\b(?:19|20)\d\d\b(?![^<]*[@>]))[,\s]*", re.S
)
_WRAPPED = re.compile(
    rf"^(\w{{1,3}} [^\n]{{0,60}}\d:\d\d[^\n]{{0,100}})(?<!:)\n(?=[^\n]{{0,80}}{_WROTE} ?: *$)", re.M
)
_LONGEST_LINE = 300


def unwrapped(text: str) -> str:
    """With "On ... wrote:" on one line."""
    return _WRAPPED.sub(r"\1 ", text)


def greets(line: str) -> bool:
    if len(line) > 80 or not _GREETING.fullmatch(line) or is_unstopped_statement(line):
        return False
    return line.endswith(",") or sum(word.islower() for word in line.split()[1:]) <= 1


def signs_off(line: str) -> bool:
    return len(line) < 60 and _SIGN_OFF.fullmatch(line) is not None


def could_sign(line: str) -> bool:
    """A name, a post, a firm or an address."""
    return (
        not line
        or is_cover_line(line)
        or (len(line.split()) < 5 and line.istitle() and not is_running_text(line))
    )


def introduces(line: str) -> bool:
    """As "On 3 June 2025 at 09:12, Bob <bob@example.org> wrote:" does."""
    found = len(line) < _LONGEST_LINE and line.endswith((":", "：")) and _INTRODUCTION.fullmatch(line)
    return bool(found and (is_dated(line) or (not found["after"].strip() and is_cover_line(found["before"]))))


def is_dated(introduction: str) -> bool:
    """Whether a program wrote it, with a time or an address."""
    return re.search(r"@|\d:\d\d", introduction) is not None


def writer_in(introduction: str) -> str:
    found = _INTRODUCTION.fullmatch(introduction)
    if not found:
        return ""
    # In German and Dutch the name follows the verb.
    after = _DATE.sub("", found["after"]).strip() if not _DATE.match(found["after"]) else ""
    return name_in((after or _DATE.sub("", found["before"], count=1)).strip(", "))
