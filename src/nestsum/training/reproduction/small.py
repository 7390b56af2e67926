"""A row made small enough to check the whole path in seconds, with no download of its encoder."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import torch
from msgspec.structs import replace

from nestsum.reading import read_corpus
from nestsum.settings import Config, EncoderConfig

DOCUMENTS, _STEPS, _WIDTH, _POSITIONS = 4, 3, 16, 64
_KINDS = ("longformer", "roberta", "bert")
_MARKERS = ["<s>", "<pad>", "</s>", "<unk>"]


def shrunk(config: Config, corpora: Sequence[Path], folder: Path) -> Config:
    """Its encoder is a tiny random one of the same class, which is kept in `folder`."""

    def tiny(encoder: EncoderConfig) -> EncoderConfig:
        kind = next((kind for kind in _KINDS if kind in encoder.name), "bert")
        if not (folder / kind).exists():
            _write_encoder(folder / "partial", kind, corpora[0])
            (folder / "partial").replace(folder / kind)
        window = encoder.attention_window and _WIDTH
        return replace(encoder, name=str(folder / kind), onnx_file=None, attention_window=window)

    return replace(
        config,
        encoder=config.encoder and tiny(config.encoder),
        reranker=config.reranker and replace(config.reranker, encoder=tiny(config.reranker.encoder)),
        head=replace(config.head, width=_WIDTH, heads=2, feed_forward=_WIDTH),
        data=replace(config.data, train_documents=DOCUMENTS, val_documents=DOCUMENTS),
        schedule=replace(config.schedule, steps=_STEPS, warmup_steps=1, accumulate=1, validate_every=1),
    )


def _write_encoder(folder: Path, kind: str, corpus: Path) -> None:
    import transformers
    from tokenizers import Tokenizer, models, pre_tokenizers, processors, trainers

    tokenizer = Tokenizer(models.WordLevel(unk_token="<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    texts = [document.text for document in islice(read_corpus(corpus), DOCUMENTS)]
    tokenizer.train_from_iterator(
        texts, trainers.WordLevelTrainer(special_tokens=_MARKERS, show_progress=False)
    )
    tokenizer.post_processor = processors.TemplateProcessing(
        "<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 2)]
    )
    settings = transformers.AutoConfig.for_model(
        kind,
        vocab_size=tokenizer.get_vocab_size(),
        hidden_size=_WIDTH,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=_WIDTH,
        max_position_embeddings=_POSITIONS,
        type_vocab_size=2 if kind == "bert" else 1,
        pad_token_id=1,
    )
    torch.manual_seed(0)
    model = transformers.AutoModel.from_config(settings, add_pooling_layer=False)  # type: ignore[no-untyped-call]
    model.save_pretrained(folder)
    wrapped = transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer)  # type: ignore[no-untyped-call]
    wrapped.save_pretrained(folder)
