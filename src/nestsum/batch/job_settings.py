"""What shapes a job's rows, and so must be the same when it resumes."""

from dataclasses import dataclass

from nestsum.options import OFFERED, Options
from nestsum.workers.tasks import ModelChoice


@dataclass(frozen=True)
class Recipe:
    fingerprint: str
    shipped: str
    """The model's name, if it comes with nestsum. A folder is known by its fingerprint, wherever it lies."""
    flags: dict[str, str]
    """Only those that differ from their defaults, so that a new option invalidates no stored job."""

    @classmethod
    def of(cls, model: ModelChoice, options: Options, others: dict[str, str]) -> "Recipe":
        flags = {
            option.flags[0]: _worded(value)
            for option in OFFERED.values()
            if (value := getattr(options, option.name)) != option.default
        }
        return cls(model.fingerprint, model.location if model.is_shipped else "", flags | others)

    def difference(self, now: "Recipe") -> str:
        """Empty if the job may go on. A shipped model may have been renewed: its old self is gone."""
        before, after = dict(self.flags), dict(now.flags)
        if self.fingerprint != now.fingerprint and not (self.shipped and self.shipped == now.shipped):
            for flags, recipe in ((before, self), (after, now)):
                flags["--model"] = recipe.shipped or f"of fingerprint {recipe.fingerprint}"
        differing = [flag for flag in before | after if before.get(flag) != after.get(flag)]
        then, here = (
            ", ".join(f"{flag} {one[flag]}".strip() if flag in one else f"no {flag}" for flag in differing)
            for one in (before, after)
        )
        return then and f"{then}, where this has {here}"


def _worded(value: object) -> str:
    if isinstance(value, tuple):
        return " and ".join(sorted(map(_worded, value)))
    return "" if value is True else repr(value)
