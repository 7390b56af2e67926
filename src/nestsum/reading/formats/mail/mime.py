"""MIME messages, parsed by the standard library within limits."""

import codecs
import re
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import parseaddr

from nestsum.errors import InputError
from nestsum.reading.decoding import declared_encoding, decode, decode_with_warnings
from nestsum.reading.limits import MAX_MIME_LINES, MAX_MIME_PARTS, check_count

_NEXT_MESSAGE = re.compile(rb"^From \S+ [^\r\n]*\d\d:\d\d[^\r\n]*\r?\n(?=[!-9;-~]+:)", re.M)
_WIDE = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_CONTENT_TYPE = re.compile(rb"^content-type:(?:[^\r\n]*+\r?\n(?=[ \t]))*+[^\r\n]*+", re.M | re.I)
_PADDED_BREAK = re.compile(r"=[ \t]+(?=\r?\n)")
_LONGEST_HEADER = 10_000
_DEEPEST = 20


def parse_messages(data: bytes) -> list[Message]:
    """One message, or those of a mailbox."""
    if data.startswith(_WIDE) or b"\0" in data[:4]:
        data = decode(data).encode()
    data = data.removeprefix(codecs.BOM_UTF8).lstrip()
    data = data if b"\n" in data else data.replace(b"\r", b"\n")
    check_count(max(data.count(b"\n"), data.count(b"\r")), MAX_MIME_LINES, "lines")
    check_count(data.count(b"\n--") + data.count(b"\nFrom "), MAX_MIME_PARTS, "messages and parts")
    # The library's time is quadratic in this header's length.
    if any(len(found[0]) > _LONGEST_HEADER for found in _CONTENT_TYPE.finditer(data)):
        raise InputError(
            f"a header is over the limit of {_LONGEST_HEADER:,} characters: save the text by itself"
        )
    texts = _NEXT_MESSAGE.split(data)[1:] if _NEXT_MESSAGE.match(data) else [data]
    if len(texts) > 1:
        texts = [re.sub(rb"(?m)^>(?=>*From )", b"", text) for text in texts]
    return [message_from_bytes(text, _class=_Shallow) for text in texts]


class _Shallow(Message):
    """The parser tries every open boundary on every line, so depth is refused as soon as it shows."""

    depth = 0

    def attach(self, payload: "Message | str") -> None:
        if self.depth >= _DEEPEST:
            raise InputError(f"its parts are nested more than {_DEEPEST} deep: save the text by itself")
        if isinstance(payload, _Shallow):
            payload.depth = self.depth + 1
        super().attach(payload)


def parts_of(message: Message) -> list[Message]:
    payload = message.get_payload() if message.is_multipart() else []
    return [part for part in payload if isinstance(part, Message)]


def part_bytes(part: Message) -> bytes:
    # The library takes spaces at the end of this header for part of it.
    if transfer := header(part, "Content-Transfer-Encoding"):
        part.replace_header("Content-Transfer-Encoding", transfer)
    if transfer.lower() == "quoted-printable" and (text := str(part.get_payload())).isascii():
        part.set_payload(_PADDED_BREAK.sub("=", text))
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def charset_of(part: Message, encoding: str | None) -> tuple[str | None, str]:
    """The encoding and the label to decode a part by. Only here can a label name UTF-16 and be right."""
    label = part.get_content_charset("")
    is_wide = label in ("utf-16", "utf-16le", "utf-16be")
    return encoding or (label if is_wide else None), label if declared_encoding(label) else ""


def part_text(part: Message, encoding: str | None, warnings: list[str]) -> str:
    data = part_bytes(part)
    text, doubts = decode_with_warnings(data, *charset_of(part, encoding)) if data.strip() else ("", [])
    warnings += doubts
    return text


def header(message: Message, name: str) -> str:
    value = next((value for key, value in message.raw_items() if key.lower() == name.lower()), "")
    return decoded(value)


def decoded(value: str) -> str:
    """A header's value on one line, with its encoded words and its raw bytes as text."""
    value = " ".join(value[:_LONGEST_HEADER].split())
    if re.search("[\udc80-\udcff]", value):
        return decode(value.encode(errors="surrogateescape"))
    try:
        words = decode_header(value)
    except HeaderParseError:
        return value
    return "".join(
        word if isinstance(word, str) else word.decode(declared_encoding(label or "") or "utf-8", "replace")
        for word, label in words
    )


def sender(message: Message) -> str:
    return name_in(header(message, "From"))


def name_in(address: str) -> str:
    """The name in "Ann Lee <ann@example.org>", or else the address."""
    name = re.split(r"[<\[]", address)[0].strip("\"'* ")
    return name if name and "@" not in name else next(filter(None, parseaddr(address[:300])), name)
