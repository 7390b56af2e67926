"""RST trees, their conversion to heads, and the shipped parser."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import ORCHARD_SENTENCES, document_of

from nestsum import Document
from nestsum.encoders.sentence_encoder import OnnxEncoder
from nestsum.evaluation.discourse import RULES, matching_heads, matching_spans
from nestsum.parsing.discourse.cues import Cues
from nestsum.parsing.discourse.parser import PARSER_ENCODER, DiscourseParser
from nestsum.parsing.discourse.tree import Node, hirao_heads, pruned
from nestsum.parsing.discourse.units import units_of
from nestsum.support.heads import ancestors, depths_of, heads_among
from nestsum.training.discourse.fitting import fit_parser
from nestsum.training.discourse.treebank import Annotated, read_split
from nestsum.training.progress import Silent


class RandomVectors:
    def encode(self, sentences):
        return np.random.RandomState(0).randn(len(sentences), PARSER_ENCODER.width).astype(np.float32)


@pytest.fixture(scope="module")
def parser():
    return DiscourseParser.load()


@pytest.fixture(scope="module")
def gum(shared):
    return shared / "discourse" / "gum-sentences.jsonl.xz"


@pytest.mark.parametrize(
    ("nodes", "heads"),
    [
        ([], [-1]),
        ([(0, 1, 3, "NS"), (1, 2, 3, "SN")], [-1, 2, 0]),
        ([(0, 1, 3, "SN"), (1, 2, 3, "NN")], [1, -1, -1]),
        ([(0, 1, 3, "NS"), (1, 2, 3, "NN")], [-1, 0, 0]),
    ],
)
def test_a_satellite_depends_on_its_nucleus_and_nuclei_share_a_head(nodes, heads):
    assert hirao_heads([Node(*node) for node in nodes]) == heads


def test_hiraos_rule_gives_gums_heads(gum):
    documents = [one for split in ("train", "dev", "test", "test2") for one in read_split(gum, split)]
    assert [hirao_heads(one.tree) for one in documents] == [one.heads for one in documents]


def test_no_noncommercial_document_is_trained_on(gum):
    documents = read_split(gum, "train")
    assert len(documents) == 128
    assert not [one.license for one in documents if "NC" in one.license]


def test_the_parser_beats_every_rule_on_gum_dev(parser, gum):
    encoder, documents = OnnxEncoder(PARSER_ENCODER), read_split(gum, "dev")

    def hits(heads_of):
        return sum(matching_heads(heads_of(one.units), one.heads) for one in documents)

    parsed = hits(lambda units: hirao_heads(parser.parse_units(units, encoder.encode(units.texts))))
    assert parsed > 1.1 * max(map(hits, RULES.values()))


@given(st.lists(st.tuples(st.integers(1, 3), st.lists(st.integers(1, 4), max_size=3)), max_size=5))
def test_any_document_gives_a_binary_tree_in_which_each_section_is_whole(parser, shape):
    shape = [(1, [1]), *shape]
    sections = [
        (f"Part {place}", level, [ORCHARD_SENTENCES[:size] for size in sizes])
        for place, (level, sizes) in enumerate(shape)
    ]
    document = document_of(*sections, title="Frost")
    nodes, count = parser.parse(units_of(document), RandomVectors()), len(document.sentences)

    spans = {(node.start, node.end) for node in nodes} | {(unit, unit + 1) for unit in range(count)}
    assert len(nodes) == count - 1
    assert all({(start, split), (split, end)} <= spans for start, split, end, _ in nodes)
    assert len(depths_of(hirao_heads(nodes))) == count
    ends = np.cumsum([0, *(sum(sizes) for _, sizes in shape if sizes)]).tolist()
    assert set(pairwise(ends)) <= spans


def test_the_splits_scored_grow_almost_linearly(parser, monkeypatch):
    scored, splits = [], Cues.splits
    monkeypatch.setattr(Cues, "splits", lambda *given: scored.append(len(given[2])) or splits(*given))

    def work(count):
        scored.clear()
        document = Document.from_sentences(ORCHARD_SENTENCES * (count // 5))
        assert len(parser.parse(units_of(document), RandomVectors())) == count - 1
        return sum(scored)

    assert work(1_600) < 6 * work(400)


def test_a_node_that_loses_a_heading_becomes_its_other_child():
    nodes = [Node(0, 1, 3, "SN"), Node(1, 2, 3, "NS")]
    assert pruned(nodes, [False, True, True]) == [Node(0, 1, 2, "NS")]


def test_an_orphan_goes_to_its_nearest_kept_ancestor():
    assert heads_among([-1, 0, 1, 2, 1], [0, 3, 4]) == [-1, 0, 0]
    assert heads_among([-1, 0, 1, 2, 1], [2, 3, 4]) == [-1, 0, -1]


def test_an_order_names_one_ancestor():
    chain = [-1, 0, 1, 2]
    assert [ancestors(chain, 3, orders) for orders in ([1], [2], [1, 3], [4])] == [[2], [1], [2, 0], []]


def test_fitting_learns_a_tree_and_survives_saving(tmp_path):
    units = units_of(Document.from_sentences(ORCHARD_SENTENCES))
    tree = [Node(0, 3, 5, "SN"), Node(0, 1, 3, "NS"), Node(1, 2, 3, "NN"), Node(3, 4, 5, "NS")]
    document = Annotated(units, tree, ["joint"] * 4, hirao_heads(tree), "")
    fit_parser([document], RandomVectors(), Silent(), members=1, epochs=150).save(tmp_path / "parser.npz")
    found = DiscourseParser.load(tmp_path / "parser.npz").parse(units, RandomVectors())
    assert matching_spans(found, tree, with_nuclearity=True) == 4
