import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from tiny_encoders import POSITIONS, VOCABULARY, tiny_model, write_tokenizer

from nestsum.encoders import passage_encoder
from nestsum.encoders.tokens import MarkerTokenizer, passes
from nestsum.settings import EncoderConfig, StructureConfig
from nestsum.training.data.batches import collate
from nestsum.training.nn import finetuning
from nestsum.training.nn.encoder import TokenEncoder
from nestsum.training.nn.longformer import longformer_states

KINDS = ["bert", "roberta", "longformer"]
SENTENCES = ["We saw owls.", "The geese flew south.", "The larks and rooks sat on a wall.", "crows"]


@pytest.fixture(scope="module")
def tokenizer_with(tmp_path_factory):
    path = write_tokenizer(tmp_path_factory.mktemp("tokenizer"))
    return lambda **settings: MarkerTokenizer(path, EncoderConfig("tiny", **settings))


def encoder_of(kind, structure=None, **settings):
    config = EncoderConfig("tiny", finetune=True, **settings)
    return TokenEncoder(tiny_model(kind), config, structure or StructureConfig())


def states_of(encoder, tokens):
    return finetuning.token_states(encoder, collate([tokens]))[0].detach().numpy()


def test_tokens_have_markers_offsets_segments_and_equation_7(tokenizer_with):
    tokens = tokenizer_with(window_tokens=8, segments=True).tokenize(["owls flew", "crows", "We saw"])
    words = {id: word for word, id in VOCABULARY.items()}
    assert " ".join(map(words.get, tokens.ids)) == "<s> owls flew </s> <s> crows </s> <s> We saw </s>"
    assert tokens.markers.tolist() == [0, 4, 7]
    assert tokens.pass_lengths.tolist() == [7, 4]
    assert tokens.segment.tolist() == [0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0]
    assert tokens.offsets[:4].tolist() == [[0, 0], [0, 4], [5, 9], [0, 0]]
    hierarchy = tokens.inputs(np.array([[0, 0], [0, 1], [1, 0]]))["token_hierarchy"]
    assert hierarchy[3:9].tolist() == [[0, 0, 3], [0, 1, 0], [0, 1, 1], [0, 1, 2], [1, 0, 0], [1, 0, 1]]


def test_a_marker_in_the_text_stays_text(tokenizer_with):
    ids = tokenizer_with().tokenize(["owls <s> crows"]).ids.tolist()
    assert ids[2:5] == [VOCABULARY[piece] for piece in "<s>"]


@given(lengths=st.lists(st.integers(0, 30), min_size=1, max_size=20), window=st.integers(3, 40))
def test_passes_hold_every_sentence_whole_and_fit_the_window(tokenizer_with, lengths, window):
    tokens = tokenizer_with(window_tokens=window).tokenize(["owls " * length for length in lengths])
    every = list(passes(tokens.inputs()))
    assert sum(len(one["markers"]) for one in every) == len(lengths)
    assert all(len(ids := one["input_ids"]) <= window and (ids[0], ids[-1]) == (0, 2) for one in every)
    assert len(tokens.ids) == sum(min(length + 2, window) for length in lengths)


@pytest.mark.parametrize(("limit", "read"), [(None, 4), (1, 1), (12, 1), (13, 2), (500, 4)])
def test_a_limit_on_tokens_cuts_at_a_sentence_end(tokenizer_with, limit, read):
    assert tokenizer_with(max_tokens=limit).count_read(SENTENCES) == read


@pytest.mark.parametrize("kind", KINDS)
def test_copied_positions_tile_the_table_and_leave_short_input_alone(kind, tokenizer_with):
    original, encoder = tiny_model(kind), encoder_of(kind, window_tokens=2 * POSITIONS + 5)
    before, after = (model.embeddings.position_embeddings.weight for model in (original, encoder.model))
    own = before[-POSITIONS:]
    assert torch.equal(after, torch.cat([before, own, own[:5]]))

    tokens = tokenizer_with().tokenize(SENTENCES)
    ids = torch.from_numpy(tokens.ids)[None]
    markers = {"global_attention_mask": (ids == 0).long()} if kind == "longformer" else {}
    expected = original(input_ids=ids, **markers).last_hidden_state[0].detach().numpy()
    assert states_of(encoder, tokens.inputs()) == pytest.approx(expected, abs=1e-5)


def test_random_positions_and_segments_are_new_rows():
    embeddings = encoder_of(
        "roberta", window_tokens=64, extra_positions="random", segments=True
    ).model.embeddings
    table = embeddings.position_embeddings.weight
    assert torch.equal(table[:34], tiny_model("roberta").embeddings.position_embeddings.weight)
    assert len(table.unique(dim=0)) == 66
    assert len(embeddings.token_type_embeddings.weight.unique(dim=0)) == 2


@pytest.mark.parametrize("token_position", [False, True])
def test_the_encoder_sees_sections_only_with_token_positions(tokenizer_with, token_position):
    encoder = encoder_of(
        "bert", StructureConfig(hierarchical_position="learned", token_position=token_position)
    )
    tokens = tokenizer_with().tokenize(SENTENCES[:2])
    same, apart = (
        states_of(encoder, tokens.inputs(np.array([[0, 0], second]))) for second in ([0, 1], [1, 0])
    )
    assert np.array_equal(same, apart) != token_position


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("pooling", ["marker", "mean", "sum"])
def test_a_padded_batch_gives_the_vectors_of_inference(kind, pooling, tokenizer_with):
    encoder, tokenizer = encoder_of(kind), tokenizer_with(window_tokens=16)
    documents = [tokenizer.tokenize(sentences).inputs() for sentences in (SENTENCES[:1], SENTENCES)]

    class Runner:
        def run(self, inputs):
            return {name: states[0].detach().numpy() for name, states in encoder(collate([inputs])).items()}

    batch = collate(documents)
    batched = finetuning.pooled(finetuning.token_states(encoder, batch), batch, pooling).detach().numpy()
    for row, tokens in zip(batched, documents, strict=True):
        alone = passage_encoder.PassageEncoder(Runner()).vectors(tokens, pooling)
        assert row[: len(alone)] == pytest.approx(alone, abs=1e-4)


def test_pooling():
    states, markers = np.array([[1.0], [2], [6], [10], [20]]), np.array([0, 3])
    vectors = {
        way: passage_encoder.pooled(states, markers, way)[:, 0].tolist() for way in ("marker", "mean", "sum")
    }
    assert vectors == {"marker": [1, 10], "mean": [3, 15], "sum": [9, 30]}


def test_only_longformers_markers_see_a_distant_word(tokenizer_with):
    encoder, tokenizer = encoder_of("longformer"), tokenizer_with()
    crows, doves = (tokenizer.tokenize([*SENTENCES[:3], f"The {bird}"]) for bird in ("crows", "doves"))
    changed = (
        np.abs(states_of(encoder, crows.inputs()) - states_of(encoder, doves.inputs())).max(axis=1) > 1e-6
    )
    assert np.flatnonzero(changed[:20]).tolist() == crows.markers[:3].tolist()


@given(count=st.integers(1, POSITIONS), others=st.sets(st.integers(1, POSITIONS)))
def test_the_exported_longformer_is_the_librarys(count, others):
    model = tiny_model("longformer")
    ids = torch.randint(4, len(VOCABULARY), (1, count))
    markers = torch.tensor([[0, *sorted(place for place in others if place < count)]])
    expected = model(input_ids=ids, global_attention_mask=torch.zeros_like(ids).scatter(1, markers, 1))
    states = longformer_states(model, model.embeddings(ids), markers)
    assert torch.allclose(states, expected.last_hidden_state, atol=1e-4)
