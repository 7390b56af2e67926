"""An XML part read piece by piece, so that only the element in hand is held in memory."""

from collections.abc import Iterator

from lxml import etree

from nestsum.errors import InputError
from nestsum.reading.limits import MEGABYTE
from nestsum.reading.markup.elements import SAFE_XML, Element, checked, malformed

_LARGEST_ELEMENT = 20 * MEGABYTE


class Stream:
    def __init__(self, chunks: Iterator[bytes], what: str, tag: str) -> None:
        self._chunks: Iterator[bytes] | None = chunks
        self._what = what
        self._parser = etree.XMLPullParser(events=("start",), tag=tag, **SAFE_XML)
        self._held = 0
        self._is_started = False

    def first(self) -> Element | None:
        """The first element with the stream's tag, as soon as it opens."""
        while self._feed():
            for _, element in self._parser.read_events():
                return element  # type: ignore[return-value]
        return None

    def children(self, parent: Element) -> Iterator[Element]:
        """Each child as soon as it opens. It is thrown away when the next is asked for."""
        while True:
            while next(iter(parent), None) is None and self._is_open(parent):
                self._feed()
            if (child := next(iter(parent), None)) is None:
                return
            yield child
            self._finish(child)
            # The parser may still write after the last child, so that one stays.
            if child.getnext() is None:
                while child.getnext() is None and self._is_open(parent):
                    self._feed()
                if child.getnext() is None:
                    return
            if isinstance(child.tag, str):
                child.clear()
            parent.remove(child)
            self._held = 0

    def whole(self, element: Element) -> Element:
        self._finish(element)
        return checked(element) if len(element) else element

    def close(self) -> None:
        """Read to the end, which shows whether the part is whole."""
        while self._chunks is not None:
            self._feed()

    def _finish(self, element: Element) -> None:
        while self._is_open(element):
            self._feed()

    def _is_open(self, element: Element) -> bool:
        if self._chunks is None or element.getnext() is not None:
            return False
        return all(outer.getnext() is None for outer in element.iterancestors())

    def _feed(self) -> bool:
        chunk = next(self._chunks, None) if self._chunks else None
        try:
            if chunk is None:
                self._chunks = None
                self._parser.close()
                return False
            self._parser.feed(chunk if self._is_started else chunk.lstrip())
        except etree.XMLSyntaxError as error:
            raise malformed(error, self._what) from None
        self._is_started = True
        self._held += len(chunk)
        if self._held > _LARGEST_ELEMENT:
            raise InputError(
                f"one paragraph or table row is over the limit of {_LARGEST_ELEMENT // MEGABYTE} MB of XML: "
                "save the file as plain text"
            )
        return True
