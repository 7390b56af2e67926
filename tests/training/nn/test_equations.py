"""HiStruct+'s equations, against values worked out with `math` alone."""

import math

import pytest
import torch

from nestsum.settings import Config, HeadConfig, StructureConfig
from nestsum.training.nn.matcher import matching_loss
from nestsum.training.nn.positions import HierarchicalPositionEmbedding, PositionEmbedding
from nestsum.training.nn.projections import TitleVectors
from nestsum.training.nn.scorer import Scorer


def sinusoid(position, width):
    angles = [position / 10_000 ** (2 * i / width) for i in range(width // 2)]
    return [wave(angle) for angle in angles for wave in (math.sin, math.cos)]


def embed(position, *, combine, width):
    embedding = HierarchicalPositionEmbedding(
        method="sinusoidal", combine=combine, levels=len(position), positions=50, width=width
    )
    return pytest.approx(embedding(torch.tensor(position)).tolist(), abs=1e-5)


def test_equations_2_and_3():
    embedding = PositionEmbedding(method="sinusoidal", positions=50, width=4)
    # sin 3, cos 3, sin 0.03, cos 0.03
    assert embedding(torch.tensor(3)).tolist() == pytest.approx(
        [0.14112, -0.98999, 0.03000, 0.99955], abs=1e-5
    )
    assert embedding(torch.tensor(0)).tolist() == [0, 1, 0, 1]
    assert embedding(torch.tensor(9_000)).tolist() == pytest.approx(sinusoid(49, 4), abs=1e-5)


@pytest.mark.parametrize("position", [(2, 17), (2, 17, 31)], ids=["equations 4 to 6", "equations 8 to 10"])
def test_sinusoidal_combinations(position):
    total = [sum(column) for column in zip(*(sinusoid(place, 12) for place in position), strict=True)]
    assert total == embed(position, combine="sum", width=12)
    assert [value / len(position) for value in total] == embed(position, combine="mean", width=12)
    joined = [value for place in position for value in sinusoid(place, 12 // len(position))]
    assert joined == embed(position, combine="concat", width=12)


def test_equation_10_where_a_third_of_the_width_is_not_whole():
    expected = sinusoid(1, 340) + sinusoid(2, 340) + sinusoid(3, 344)
    assert expected == embed((1, 2, 3), combine="concat", width=1024)


@pytest.mark.parametrize(
    ("combine", "width", "expected"),
    [("sum", 2, [26, 37]), ("mean", 2, [13, 18.5]), ("concat", 4, [6, 7, 20, 30])],
)
def test_learned_levels_have_tables_of_their_own(combine, width, expected):
    embedding = HierarchicalPositionEmbedding(
        method="learned", combine=combine, levels=2, positions=4, width=width
    )
    for level, scale in zip(embedding.levels, (1, 10), strict=True):
        assert level.table.weight.requires_grad
        level.table.weight.data = scale * torch.arange(8.0).view(4, 2)
    assert embedding(torch.tensor([3, 1])).tolist() == expected


@pytest.mark.parametrize(("pooling", "expected"), [("sum", [2, -14]), ("mean", [0.2, -1.4])])
def test_a_title_reaches_its_sentences_and_no_title_is_zero(pooling, expected):
    titles = TitleVectors(encoder_width=2, width=2, pooling=pooling)
    inputs = {"title_vectors": torch.tensor([[[5.0, 5], [2, -14]]]), "title_index": torch.tensor([[0, 1, 1]])}
    assert titles(inputs).flatten().tolist() == pytest.approx([0, 0, *expected, *expected])


@pytest.mark.parametrize("hierarchical", ["none", "learned"])
def test_only_a_model_with_structure_reads_it(hierarchical):
    config = Config(structure=StructureConfig(hierarchical_position=hierarchical), head=HeadConfig(width=8))
    scorer = Scorer(config, None, encoder_width=8).eval()
    inputs = {
        "mask": torch.ones(1, 3).bool(),
        "position": torch.arange(3)[None],
        "vectors": torch.eye(3, 8)[None],
    }
    one_section, three_sections = (
        scorer(inputs | {"hierarchy": torch.tensor([hierarchy])})["logits"]
        for hierarchy in ([[0, 0], [0, 1], [0, 2]], [[0, 0], [1, 0], [2, 0]])
    )
    assert torch.equal(one_section, three_sections) == (hierarchical == "none")


def test_the_matching_loss_has_both_margins_and_ignores_padding():
    outputs = {"cosines": torch.tensor([[0.8, 0.5, 0.9, 0.49, 1.0]])}
    batch = {"mask": torch.tensor([[True, True, True, False]])}
    past_the_author = 0.9 - 0.8
    out_of_order = (0.9 - 0.5 + 0.01) + (0.49 - 0.5 + 0.02)
    assert matching_loss(outputs, batch, margin=0.01).item() == pytest.approx(past_the_author + out_of_order)
