"""The zip archives that DOCX and EPUB files are, read in memory and within a limit."""

import zlib
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from nestsum.errors import InputError
from nestsum.reading.limits import MAX_UNPACKED_BYTES, MEGABYTE
from nestsum.reading.markup.elements import Element, parse_xml

_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, ValueError, OverflowError, NotImplementedError)


class Archive:
    def __init__(self, data: bytes, what: str) -> None:
        self._what = what
        self._allowance = MAX_UNPACKED_BYTES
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

    def read(self, name: str) -> bytes:
        """One part. Only what is read counts toward the limit, so pictures cost nothing."""
        part = self._parts.get(name.lower())
        if part is None:
            raise self.damaged(f"it has no {name!r}")
        if part.flag_bits & 1:
            raise InputError(f"the {self._what} is encrypted: save a copy without the password")
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise self.damaged(f"{name!r} is packed in a way that the format does not allow")
        self._allowance -= part.file_size
        if self._allowance < 0:
            raise InputError(
                f"the {self._what} unpacks to more than {MAX_UNPACKED_BYTES // MEGABYTE} MB: "
                "split it into parts"
            )
        try:
            with self._zip.open(part) as stream:
                # With a size, a part that understates its own is not unpacked whole.
                return stream.read(part.file_size + 1)
        except _DAMAGE:
            raise self.damaged(f"{name!r} cannot be unpacked") from None

    def xml(self, name: str) -> Element:
        return parse_xml(self.read(name), f"the {self._what}'s part {name!r}")
