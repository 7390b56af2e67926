from pathlib import Path

import numpy as np
import pytest
import torch
from msgspec.structs import replace

from nestsum import ModelError, read
from nestsum.features.analysis import Analysis
from nestsum.features.featurizer import Featurizer
from nestsum.features.lexicon import Lexicon
from nestsum.features.pool import Pooler
from nestsum.model.folder import COVERAGE, SCORER, SHIPPED, read_manifest
from nestsum.model.loading import load_model
from nestsum.training.data.batches import collate
from nestsum.training.initial_weights import load_initial_weights
from nestsum.training.nn.coverage import Coverage
from nestsum.training.nn.scorer import Scorer

PAPER = Path(__file__).parents[1] / "golden" / "files" / "trees.md"
CONFIG = replace(read_manifest(SHIPPED / "fast").config, initial_weights="fast")


def with_other_rows(lexicon):
    """The same terms, with the words in the opposite order."""
    order = np.r_[0, 1, lexicon.word_rows - 1 : 1 : -1, lexicon.word_rows : len(lexicon.idf)]
    return Lexicon(
        lexicon.keys, order[lexicon.rows], lexicon.idf[order], lexicon.word_rows, lexicon.by_language
    )


@torch.no_grad()
def test_a_network_with_other_rows_and_columns_starts_with_the_models_outputs():
    fast, analysis = load_model("fast"), Analysis(read(PAPER))
    lexicon = with_other_rows(fast.scorer.featurizer.lexicon)
    lexical = replace(CONFIG.lexical, features=CONFIG.lexical.features[::-1])
    coverage = replace(CONFIG.coverage, term_features=CONFIG.coverage.term_features[::-1])
    config = replace(CONFIG, lexical=lexical, coverage=coverage)
    scorer, forecaster = Scorer(config, lexicon).eval(), Coverage(coverage, lexical, lexicon).eval()
    load_initial_weights(scorer, SCORER, config, lexicon)
    load_initial_weights(forecaster, COVERAGE, config, lexicon)

    scores = fast.scorer.score(analysis)
    (window,) = Featurizer(config, lexicon).windows(analysis)
    assert scorer(collate([window.inputs]))["logits"][0].sigmoid().numpy() == pytest.approx(scores, abs=1e-4)
    pool = Pooler(coverage, lexical, lexicon).pool(analysis, scores)
    expected = fast.coverage.session.run(fast.coverage.pooler.pool(analysis, scores).inputs)["term_logits"]
    assert forecaster(collate([pool.inputs]))["term_logits"][0].numpy() == pytest.approx(expected, abs=1e-3)


def test_other_widths_are_refused():
    config, lexicon = (
        replace(CONFIG, head=replace(CONFIG.head, width=32)),
        Lexicon.load(SHIPPED / "fast/lexicon.npz"),
    )
    with pytest.raises(ModelError, match="has another size: copy the widths"):
        load_initial_weights(Scorer(config, lexicon), SCORER, config, lexicon)
