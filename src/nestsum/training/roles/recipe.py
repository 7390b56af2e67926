"""How the role network is built, what it learns from, and how it is exported."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from nestsum.errors import OptionError
from nestsum.features.lexicon import Lexicon
from nestsum.model.folder import LEXICON, ROLES, WORDING, file_digest, read_manifest
from nestsum.model.loading import role_features
from nestsum.settings import Config, LexicalConfig
from nestsum.training.export import export
from nestsum.training.nn.roles import Roles, role_loss
from nestsum.training.progress import Progress
from nestsum.training.recipes import Recipe
from nestsum.training.roles.marked import MarkedFile
from nestsum.training.roles.stage import RoleData


def with_roles_settled(config: Config, marked: Sequence[MarkedFile], progress: Progress) -> Config:
    """With nothing to learn roles from, a model has none, and chooses by what it did learn: coverage."""
    if marked and not (config.roles and config.coverage):
        raise OptionError(
            f"{config.name} needs [roles] and [coverage] to learn from --labels: leave them out"
        )
    if not config.roles:
        return config
    start = config.coverage and config.coverage.start_from
    if read_manifest(Path(start)).config.roles if start and Path(start).is_dir() else marked:
        return config
    progress.note("There are no --labels to learn roles from, so the model will choose by coverage")
    method = "coverage" if config.selection.method == "balanced" else config.selection.method
    return replace(config, roles=None, selection=replace(config.selection, method=method))


def role_recipe(
    training: RoleData, validation: RoleData, lexical: LexicalConfig, lexicon: Lexicon, out: Path
) -> Recipe:
    config = training.config
    features = role_features(out, config, lexical, lexicon)
    settings = [
        ROLES,
        file_digest(out / LEXICON),
        file_digest(out / WORDING),
        lexical.features,
        config.features,
    ]
    rows, columns = len(features.wording.lexicon.idf), len(lexical.features) + len(config.features)
    return Recipe(
        name="roles",
        file=ROLES,
        build=lambda: Roles(config, rows=rows, features=columns),
        loss=role_loss,
        schedule=config.schedule,
        source=lambda: (training.examples(features, settings), validation.examples(features, settings)),
        export=lambda network, examples, folder: export(network, examples, folder / ROLES),
    )
