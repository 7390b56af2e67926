"""The errors that nestsum raises. Each message is one line: what, why, and the remedy."""

RESTORE_MODEL = "copy the whole folder again, or repeat its `nestsum train`"


class NestsumError(Exception):
    """The base of every error that nestsum raises on purpose."""


class InputError(NestsumError):
    """A document or corpus cannot be used."""


class ModelError(NestsumError):
    """A model cannot be found, loaded, trained or exported."""


class BudgetError(NestsumError):
    """The budget is too small for any sentence, or for the must-keep ones."""


class OptionError(NestsumError, ValueError):
    """The call is wrong: an option is out of range, or conflicts with another."""


class MissingExtraError(NestsumError, ImportError):
    """A feature needs an optional dependency that is not installed."""
