"""Syntax trees, the tables of neighbours, and the graph layers that read them."""

import numpy as np
import pytest
import torch
from hypothesis import example, given
from hypothesis import strategies as st
from torch import nn
from torch.nn import functional

from nestsum import MissingExtraError
from nestsum.features.graphs import discourse_inputs, first_pieces, syntax_inputs
from nestsum.parsing import syntax
from nestsum.parsing.syntax import SyntaxParser, SyntaxTree
from nestsum.settings import TreeConfig
from nestsum.support.heads import depths_of
from nestsum.training.data.batches import collate
from nestsum.training.nn.graphs import GraphAttention, TreeEncoder

WIDTH = 8
# "Old crows ate stale bread", where "crows" and "stale" are two pieces each.
TREE = SyntaxTree([0, 4, 10, 14, 20], [3, 9, 13, 19, 25], [1, 2, -1, 4, 2], [""] * 5)
OFFSETS = np.array([(0, 0), (0, 3), (4, 8), (8, 9), (10, 13), (14, 16), (16, 19), (20, 25), (0, 0)])


@pytest.fixture(scope="module")
def parser():
    return SyntaxParser()


def plain_loop(layer, states, edges):
    """Equations 1 to 6, edge by edge. An edge (i, j) lets i read j."""
    nodes = layer.input_norm(layer.feed_forward(states) + states)
    rows = []
    for i, own in enumerate(nodes):
        read = [own, *(nodes[j] for reader, j in edges if reader == i)]
        heads = []
        for k, values in enumerate(layer.values):
            scores = torch.stack([layer.reader_score(own)[k] + layer.neighbour_score(n)[k] for n in read])
            alphas = functional.leaky_relu(scores, 0.2).softmax(0)
            heads.append(sum(alpha * (n @ values) for alpha, n in zip(alphas, read, strict=True)).tanh())
        rows.append(layer.output_norm(layer.merge(torch.cat(heads)).relu() + own))
    return torch.stack(rows)


@given(st.text(min_size=1).map(lambda text: " ".join(text.split())).filter(bool))
@example("It rained. We left. Nobody came back!")
@example("!" * 5_000)
def test_any_sentence_has_one_root(parser, sentence):
    [tree] = parser.parse([sentence])
    assert depths_of(tree.heads).count(0) == 1


def test_a_missing_spacy_model_gives_its_command(monkeypatch):
    monkeypatch.setattr(syntax, "SPACY_MODEL", "en_core_web_absent")
    with pytest.raises(MissingExtraError, match="python -m spacy download en_core_web_absent"):
        SyntaxParser()


def test_a_word_is_its_first_piece():
    assert first_pieces(TREE, OFFSETS).tolist() == [1, 2, 4, 5, 7]
    assert first_pieces(TREE, OFFSETS[[0, 1, 2, -1]]).tolist() == [1, 2, -1, -1, -1]


@pytest.mark.parametrize(
    ("orders", "tokens"), [((), []), ((1,), [0, 2, 7]), ((2,), [0, 1, 5]), ((1, 2), [0, 1, 2, 5, 7])]
)
def test_the_root_reads_the_marker_and_its_descendants_of_each_order(orders, tokens):
    inputs = syntax_inputs([TREE, TREE], [OFFSETS, OFFSETS], orders, 1)
    root, *others = inputs["word_tokens"][inputs["root_neighbours"][1] - 1] - len(OFFSETS)
    assert (root, sorted(others)) == (4, tokens)


def test_a_root_that_the_encoder_did_not_reach_is_the_marker():
    inputs = syntax_inputs([TREE], [OFFSETS[[0, 1, 2, -1]]], (1,), 1)
    assert inputs["word_tokens"].tolist() == [0, 0, 2]


@torch.no_grad()
def test_the_layer_is_the_plain_loop_and_a_child_reads_its_ancestors():
    torch.manual_seed(0)
    layer, states = GraphAttention(width=WIDTH, heads=6, dropout=0.5).eval(), torch.randn(5, WIDTH)
    table = discourse_inputs([-1, 0, 1, 0, -1], (1, 2))["discourse_neighbours"]
    found = layer(states[None], torch.from_numpy(table)[None])[0]
    assert torch.allclose(found, plain_loop(layer, states, [(1, 0), (2, 1), (2, 0), (3, 0)]), atol=1e-5)


@torch.no_grad()
@pytest.mark.parametrize("layers", [1, 2, 3])
def test_computing_only_what_the_roots_read_gives_the_whole_graphs_result(layers):
    torch.manual_seed(0)
    config = TreeConfig(syntax_orders=(1,), heads=2, layers=layers)
    encoder = TreeEncoder(config, project=nn.Identity(), width=WIDTH, dropout=0).eval()
    states = torch.randn(2 * len(OFFSETS), WIDTH)

    def example_of(heads):
        inputs = syntax_inputs([TREE] * len(heads), [OFFSETS] * len(heads), (1,), layers)
        words = states.numpy()[inputs.pop("word_tokens")]
        return inputs | discourse_inputs(heads, (1,)) | {"word_states": words}

    one_way = [(0, 4), (1, 2), (2, 4), (5, 7), (7, 4)]
    edges = [(i + at, j + at) for at in (0, 9) for pair in one_way for i, j in (pair, pair[::-1])]
    words, roots = states, states[[4, 13]]
    for word_layer, root_layer in zip(encoder.syntax, encoder.discourse, strict=True):
        words, roots = plain_loop(word_layer, words, edges), plain_loop(root_layer, roots, [(0, 1)])
    expected = encoder.join(torch.cat([words[[4, 13]], roots], dim=1))

    both, padded = encoder(collate([example_of([1, -1]), example_of([-1])]))
    assert torch.allclose(both, expected, atol=1e-5)
    assert torch.allclose(padded[0], encoder(collate([example_of([-1])]))[0, 0], atol=1e-5)
