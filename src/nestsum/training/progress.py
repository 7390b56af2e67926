"""How training tells its caller where it is."""

from typing import Protocol


class Progress(Protocol):
    def update(self, stage: str, done: int, total: int) -> None: ...

    def note(self, message: str) -> None: ...


class Silent:
    def update(self, stage: str, done: int, total: int) -> None:
        pass

    def note(self, message: str) -> None:
        pass
