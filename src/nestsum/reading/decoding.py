"""From bytes to text."""

from nestsum.errors import InputError, OptionError


def check_encoding(encoding: str) -> None:
    try:
        b" ".decode(encoding, errors="replace")
    except (LookupError, ValueError) as error:
        raise OptionError(
            f"there is no text encoding called {encoding!r}: give one such as utf-8, cp1252 or shift_jis"
        ) from error


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text of a file, with its line ends as they are. With no `encoding`, chardet tells it."""
    if encoding is not None:
        return data.decode(encoding, errors="replace").removeprefix("\ufeff")
    import chardet

    # All of the file is examined, as its first accent may come late.
    encoding = chardet.detect(data, prefer_superset=True, max_bytes=max(len(data), 1))["encoding"]
    if encoding is None:
        raise InputError("this is binary data, not a document: save it as PDF, DOCX, HTML or plain text")
    return data.decode(encoding, errors="replace")
