"""What a server offers, and its limits."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from nestsum.errors import OptionError
from nestsum.model.folder import shipped_names
from nestsum.workers.tasks import ModelChoice

_PURPOSES = {
    "fast": "any document, in a moment",
    "best": "a little better, and slower",
    "histruct": "the HiStruct+ method, for papers",
    "neroberta": "the NeRoBERTa method, for news",
    "lead": "the first sentences, to compare",
}


@dataclass(frozen=True, kw_only=True)
class Settings:
    models: dict[str, ModelChoice]
    """By the name that a request uses. The first is the default."""
    workers: int
    queue: int
    timeout: float
    max_upload_bytes: int
    token: str | None = field(default=None, repr=False)
    is_local: bool = True
    stall_seconds: float = 30

    @property
    def default_model(self) -> str:
        return next(iter(self.models))


def purpose_of(model: ModelChoice) -> str:
    """A few words to choose it by."""
    return _PURPOSES.get(model.location, "a model added to this server")


def offered_models(given: Sequence[str]) -> dict[str, ModelChoice]:
    """A folder is offered under its own name. With none given, every shipped model is offered."""
    offered: dict[str, ModelChoice] = {}
    for model in given or sorted(shipped_names(), key=lambda name: name != "fast"):
        choice = ModelChoice.find(model)
        if offered.setdefault(choice.name, choice) != choice:
            raise OptionError(f"two models would both be offered as {choice.name}: rename one's folder")
    return offered
