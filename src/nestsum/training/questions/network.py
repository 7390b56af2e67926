"""The ranker's network. It sees how words match, never which words they are, so it carries over."""

import torch
from torch import Tensor, nn
from torch.nn import functional

_PAIR_WIDTH, _POOLED, _HEADS, _WIDTH = 24, 12, 3, 48
_ABSENT = -1e4


class QuestionNetwork(nn.Module):
    """From the arrays of `features.questions.matches`, with a batch dimension.

    In training, `word_mask` marks the padding, and `log_counts` says for how many entries each stands.
    """

    def __init__(self, pairs: int, words: int, entries: int, query: int) -> None:
        super().__init__()
        self.pair = nn.Linear(pairs, _PAIR_WIDTH)
        self.word = nn.Linear(words, _PAIR_WIDTH, bias=False)
        self.met = nn.Linear(_PAIR_WIDTH, _POOLED)
        self.weigh = nn.Sequential(nn.Linear(words, 16), nn.ReLU(), nn.Linear(16, _HEADS))
        self.pooled = nn.Linear(_HEADS * _POOLED, _WIDTH)
        self.entry = nn.Linear(entries, _WIDTH, bias=False)
        self.query = nn.Linear(query, _WIDTH, bias=False)
        self.hidden = nn.Sequential(nn.ReLU(), nn.Dropout(0.1), nn.Linear(_WIDTH, _WIDTH), nn.ReLU())
        self.score = nn.Linear(_WIDTH, 1)
        self.whole = nn.Sequential(nn.Linear(_WIDTH + query + 2, 32), nn.ReLU(), nn.Linear(32, 3))

    def forward(self, inputs: dict[str, Tensor]) -> dict[str, Tensor]:
        """`scores` [entries] rank them. `answered` [1] is the logit that the document holds an answer,
        and `evidence` [entries] the logit that an entry is part of it, if so. It rises with the score.
        """
        words, query = inputs["words"], inputs["query"]
        met = self.met(functional.relu(self.pair(inputs["pairs"]) + self.word(words)[:, None]))
        weights = self.weigh(words)
        if "word_mask" in inputs:
            weights = weights.masked_fill(~inputs["word_mask"][..., None], _ABSENT)
        pooled = torch.einsum("bewp,bwh->behp", met, weights.softmax(dim=1)).flatten(2)
        hidden = self.hidden(self.pooled(pooled) + self.entry(inputs["entries"]) + self.query(query)[:, None])
        scores = self.score(hidden)[..., 0]

        counted = scores + inputs["log_counts"] if "log_counts" in inputs else scores
        total = counted.logsumexp(dim=1, keepdim=True)
        # The calibration reads the ranking, and must not bend it.
        shares, margins = (counted - total).exp().detach(), (scores - total).detach()
        likeliest = (shares[..., None] * hidden).sum(dim=1)
        spread = (shares * margins).sum(dim=1, keepdim=True)
        whole = self.whole(torch.cat([likeliest, query, spread, margins.amax(dim=1, keepdim=True)], dim=1))
        answered, slope, level = whole.split(1, dim=1)
        return {
            "scores": scores,
            "answered": answered,
            "evidence": (1 + functional.softplus(slope)) / 2 * margins + level,
        }

    def widened(self, columns: int) -> "QuestionNetwork":
        """A copy that takes more columns in `entries`, and at first ignores them."""
        sizes = self.pair.in_features, self.word.in_features, self.entry.in_features + columns
        wider = QuestionNetwork(*sizes, self.query.in_features)
        wider.load_state_dict(
            self.state_dict() | {"entry.weight": functional.pad(self.entry.weight, (0, columns))}
        )
        return wider
