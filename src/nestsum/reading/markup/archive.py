"""The zip archives that DOCX and EPUB files are, read in memory and within a limit."""

import posixpath
import zlib
from collections.abc import Iterator
from io import BytesIO
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from nestsum.errors import InputError
from nestsum.reading.limits import MAX_UNPACKED_BYTES, MEGABYTE
from nestsum.reading.markup.elements import Element, parse_xml
from nestsum.reading.markup.tally import Tally

_CHUNK_BYTES = 2**18
_LARGEST_PART = 100 * MEGABYTE
_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, ValueError, OverflowError, NotImplementedError)


def resolve(base: str, href: str) -> str:
    """The name of the part that a link in the part `base` leads to."""
    path = unquote(href.partition("#")[0])
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), path)).lstrip("/") if path else base


class Archive:
    def __init__(self, data: bytes, what: str, outer: "Archive | None" = None) -> None:
        """An archive that lies in an `outer` one shares its limits."""
        self._what = what
        self._outermost: Archive = outer._outermost if outer else self
        self._allowance = MAX_UNPACKED_BYTES
        self.tally: Tally = outer.tally if outer else Tally()
        try:
            self._zip = ZipFile(BytesIO(data))
        except _DAMAGE:
            raise self.damaged("its zip directory is unreadable") from None
        # Files made on Windows often refer to their parts in another case, or with backslashes.
        self._parts = {part.filename.replace("\\", "/").lower(): part for part in self._zip.infolist()}

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._parts

    def names(self) -> list[str]:
        return list(self._parts)

    def damaged(self, cause: str) -> InputError:
        return InputError(f"the {self._what} is damaged or cut short ({cause}): get a fresh copy")

    def describe(self, name: str) -> str:
        return f"the {self._what}'s part {name!r}"

    def read(self, name: str) -> bytes:
        """One part. Only what is read counts toward the limit, so pictures cost nothing."""
        if name in self and self._parts[name.lower()].file_size > _LARGEST_PART:
            raise InputError(
                f"{self.describe(name)} unpacks to more than {_LARGEST_PART // MEGABYTE} MB: "
                "split it into parts"
            )
        return b"".join(self.chunks(name))

    def chunks(self, name: str, *, again: bool = False) -> Iterator[bytes]:
        """A part in pieces. One that is read `again` was counted the first time."""
        part = self._parts.get(name.lower())
        if part is None:
            raise self.damaged(f"it has no {name!r}")
        if part.flag_bits & 1:
            raise InputError(f"the {self._what} is encrypted: save a copy without the password")
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise self.damaged(f"{name!r} is packed in a way that the format does not allow")
        self._outermost._allowance -= 0 if again else part.file_size
        if self._outermost._allowance < 0:
            raise InputError(
                f"the {self._what} unpacks to more than {MAX_UNPACKED_BYTES // MEGABYTE} MB: "
                "split it into parts"
            )
        try:
            with self._zip.open(part) as stream:
                while chunk := stream.read(_CHUNK_BYTES):
                    yield chunk
        except _DAMAGE:
            raise self.damaged(f"{name!r} cannot be unpacked") from None

    def xml(self, name: str) -> Element:
        return parse_xml(self.read(name), self.describe(name), self.tally)
