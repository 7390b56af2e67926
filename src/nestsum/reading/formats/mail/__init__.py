"""E-mail: one message with the thread that it quotes, or a mailbox."""

import re
from collections.abc import Iterator
from email.message import Message

from nestsum.document import Reason
from nestsum.errors import InputError
from nestsum.reading.blocks import Block, Kind, Reading
from nestsum.reading.formats.mail.mime import decoded, header, parse_messages, part_text, parts_of, sender
from nestsum.reading.formats.mail.quoting import Quoted, html_blocks, text_blocks
from nestsum.reading.formats.mail.thread import Written, attributed, without_repeats
from nestsum.reading.limits import check_length
from nestsum.reading.markup.tally import Tally, check_paragraphs
from nestsum.reading.metadata import year_in

_REPLY_MARKS = re.compile(r"(?:\w{2,3}: *)*")
_MOST_NAMED = 5


def read_mail(data: bytes, encoding: str | None = None) -> Reading:
    messages = parse_messages(data)
    mail = _Mail(encoding)
    subjects = [header(message, "Subject") for message in messages]
    topics = [_REPLY_MARKS.sub("", subject, count=1) for subject in subjects]
    has_topics = len(set(topics)) > 1
    for at, message in enumerate(messages):
        is_new = not at or topics[at] != topics[at - 1]
        kind = Kind.OMITTED if not is_new else Kind.HEADING if has_topics else Kind.TITLE
        mail.add(message, Block(kind, subjects[at], 0, reason=None if is_new else Reason.REPEAT))
    blocks = without_repeats(mail.written)
    names = ", ".join(map(repr, mail.attachments[:_MOST_NAMED])) + ", …" * (
        len(mail.attachments) > _MOST_NAMED
    )
    if names and not any(block.kind in (Kind.PARAGRAPH, Kind.ROW) for block in blocks):
        raise InputError(f"this mail has no text, only attachments ({names}): save them and pass those")
    if names:
        mail.warnings.append(f"its attachments were not read ({names}): save them and pass those")
    authors = tuple(dict.fromkeys(filter(None, map(sender, messages))))
    return Reading(blocks, mail.warnings, authors, year_in(header(messages[0], "Date")))


class _Mail:
    def __init__(self, encoding: str | None) -> None:
        self.written: list[Written] = []
        self.attachments: list[str] = []
        self.warnings: list[str] = []
        self._encoding, self._tally, self._characters = encoding, Tally(), 0

    def add(self, message: Message, subject: Block) -> None:
        fields = (
            f"{name}: {value}" for name in ("From", "To", "Cc", "Date") if (value := header(message, name))
        )
        front = [subject, *(Block(Kind.OMITTED, field, reason=Reason.FRONT_MATTER) for field in fields)]
        self.written += (Written(block, False) for block in front if block.text)
        enclosed: list[Message] = []
        self.written += attributed(list(self._body(message, enclosed)), sender(message))
        check_paragraphs(len(self.written))
        for inner in enclosed:
            self.add(inner, Block(Kind.OMITTED, header(inner, "Subject"), reason=Reason.FRONT_MATTER))

    def _body(self, part: Message, enclosed: list[Message]) -> Iterator[Quoted]:
        kind, inner = part.get_content_type(), parts_of(part)
        name = part.get_filename()
        if kind == "multipart/encrypted" or (
            kind.endswith("pkcs7-mime") and "signed-data" not in str(part["Content-Type"])
        ):
            raise InputError("this mail is encrypted: open it in your mail program and save its text")
        if kind == "message/rfc822":
            enclosed += inner
        elif kind == "multipart/alternative":
            yield from self._one_alternative(inner, enclosed)
        elif inner:
            # The other parts of these are a page's pictures, or a signature.
            for child in inner[:1] if kind in ("multipart/related", "multipart/signed") else inner:
                yield from self._body(child, enclosed)
        elif kind in ("text/plain", "text/html") and part.get_content_disposition() != "attachment":
            text = part_text(part, self._encoding, self.warnings)
            self._characters += len(text)
            check_length(self._characters)
            is_flowed = str(part.get_param("format")).lower() == "flowed"
            joint = ("" if str(part.get_param("delsp")).lower() == "yes" else " ") if is_flowed else None
            yield from html_blocks(text, self._tally) if kind == "text/html" else text_blocks(text, joint)
        elif part.get_content_maintype() == "multipart":
            raise InputError("this mail is damaged, as its parts cannot be told apart: get a fresh copy")
        elif part.get_content_maintype() != "image" or part.get_content_disposition() == "attachment":
            self.attachments.append(decoded(name) if name else kind)

    def _one_alternative(self, parts: list[Message], enclosed: list[Message]) -> list[Quoted]:
        """The last that has text, which is the one that mail programs show."""
        for part in reversed(parts):
            if part.is_multipart() or part.get_content_type() in ("text/plain", "text/html"):
                blocks = list(self._body(part, enclosed))
                if any(block.kind in (Kind.PARAGRAPH, Kind.ROW) for _, block in blocks) or part is parts[0]:
                    return blocks
        return []
