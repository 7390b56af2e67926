"""From bytes to text."""

from nestsum.errors import InputError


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
