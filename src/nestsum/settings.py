"""The settings of a model and of its training: what a TOML config and a model folder hold."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

Count = Annotated[int, Meta(ge=1)]
Share = Annotated[float, Meta(ge=0, le=1)]
Order = Annotated[int, Meta(ge=1, le=8)]
SelectionMethod = Literal["balanced", "coverage", "top", "trigram"]
Names = Annotated[tuple[str, ...], Meta(min_length=1)]

# A folder of format 1 lists no features, and takes these. So they never change.
_SENTENCE_FEATURES = """
    from_document_start to_document_end through_document from_top_section_start to_top_section_end
    through_top_section from_section_start to_section_end through_section from_paragraph_start
    to_paragraph_end through_paragraph paragraphs_before paragraphs_after top_sections_after sentence_count
    paragraph_count has_headings under_conclusion citation quotation bracket percent formula full_stop
    open_end commas log_length length has_title centrality relative_centrality like_opening like_first_eighth
    like_last_eighth like_introduction like_result like_conclusion like_title like_headings title_bigrams
    word_rarity word_recurrence lone_words numbers new_words bigram_recurrence repeated_bigrams
    rare_bigram_recurrence new_bigrams nearest five_nearest nearest_earlier like_previous like_next
    nearest_in_introduction nearest_in_method nearest_in_result nearest_in_discussion nearest_in_conclusion
"""
_POOL_FEATURES = """
    score log_score relative_score rank word_count vocabulary total_score scored_words top_section_count
    share_of_introduction share_of_method share_of_result share_of_discussion share_of_conclusion
    share_of_other
"""
_TERM_FEATURES = """
    is_bigram is_number in_title in_headings first_word_rarity second_word_rarity first_word_frequency
    second_word_frequency first_word_weight second_word_weight rarity frequency weight is_lone density
    squared_weight best_score best_rank in_top_ten first_place last_place in_introduction in_method in_result
    in_discussion in_conclusion in_other in_fifth_1 in_fifth_2 in_fifth_3 in_fifth_4 in_fifth_5
"""
_ROLE_FEATURES = """
    says_own says_aim says_inquiry says_proposal says_showing says_closing says_implication says_limitation
    says_limits says_announcement says_others says_primary says_side says_harm says_enrolment says_design
    says_baseline says_statistic says_comparison says_plan says_future says_figure says_registration
    sounds_none sounds_aim sounds_method sounds_finding sounds_conclusion sounds_limitation
    heading_says_limits heading_says_primary heading_says_side heading_says_harm heading_says_baseline
    heading_says_design paragraph_said_limits paragraph_said_others paragraph_said_side paragraph_said_primary
    paragraph_said_own paragraph_said_closing earlier_statistic earlier_aim earlier_proposal earlier_showing
    earlier_limitation paragraph_of_limits reported_numbers exact_numbers numbers_said_later
    numbers_said_earlier shared_numbers like_primary like_side like_aims like_conclusions
    like_discussion_opening share_of_plans share_of_statistics
    names_primary earlier_names_primary is_plan
"""


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """Stored models are read with these types: a new field needs a default that keeps the old behaviour."""

    def changed(self) -> dict[str, object]:
        """What differs from the defaults, which stays the same when a release adds a setting."""
        values = zip(structs.fields(self), structs.astuple(self), strict=True)
        return {
            field.name: value.changed() if isinstance(value, Settings) else value
            for field, value in values
            if value != field.default
        }


class LexicalConfig(Settings, frozen=True):
    words: Count = 30_000
    bigrams: Count = 60_000
    documents: Count = 1_500
    """How many documents of each training file the lexicon is counted from."""
    word_width: Count = 16
    by_language: bool = False
    """Read each document by its own language's stems and word lists, and its turns by their speakers."""
    features: Names = tuple(_SENTENCE_FEATURES.split())
    """Of each sentence, in the order of the networks' columns."""


class StructureConfig(Settings, frozen=True):
    linear_position: bool = True
    linear_method: Literal["learned", "sinusoidal"] = "learned"
    hierarchical_position: Literal["none", "learned", "sinusoidal"] = "none"
    combine: Literal["sum", "mean", "concat"] = "sum"
    positions: Count = 512
    """Rows of each position table. Later positions share the last."""
    token_position: bool = False
    """Also add each token's hierarchical position to the encoder's input."""
    titles: Literal["none", "class_table", "encoded", "classified"] = "none"
    title_classes: Literal["eight", "ten"] | dict[str, list[str]] = "ten"
    """For classified titles: the paper's classes, or the keywords of each class by its name."""
    title_pooling: Literal["sum", "mean"] = "sum"

    def __post_init__(self) -> None:
        if self.token_position and self.hierarchical_position == "none":
            raise ValueError("token_position needs a hierarchical_position")
        if isinstance(self.title_classes, dict):
            for name, keywords in self.title_classes.items():
                if not keywords or not all(any(map(str.isalpha, word)) for word in (name, *keywords)):
                    raise ValueError(f"the title class {name!r} needs a name and keywords made of letters")

    @property
    def encodes_titles(self) -> bool:
        return self.titles in ("encoded", "classified")


class HeadConfig(Settings, frozen=True):
    width: Count = 96
    layers: Count = 2
    heads: Count = 4
    feed_forward: Count = 192
    dropout: Share = 0.1
    window: Count = 400
    """The most sentences that attend to each other."""
    vector_dropout: Share = 0.0
    """Of a pretrained encoder's vectors, before the head reads them."""

    def __post_init__(self) -> None:
        if self.width % self.heads:
            raise ValueError(f"width {self.width} is not a multiple of {self.heads} heads")


class LabelConfig(Settings, frozen=True):
    kind: Literal["hard", "soft"] = "hard"
    max_sentences: Count | None = None
    oracles: Count = 1
    """Average this many greedy oracles, each from another first sentence."""
    marked: Share = 1.0
    """The label of a sentence that a record with no summary lists under `key`."""


class DataConfig(Settings, frozen=True):
    altered_copies: bool = False
    """Also train on copies without headings, paragraph breaks or title."""
    train_documents: Count | None = None
    """Read no more than this of each training file."""
    val_documents: Count | None = None
    weights: tuple[tuple[str, Count | Annotated[float, Meta(gt=0, lt=1)]], ...] = ()
    """A pattern of training files' names, and how often an epoch has each document, or what share of them."""


class ScheduleConfig(Settings, frozen=True):
    epochs: Count = 3
    steps: Count | None = None
    """If given, this many updates are made, however many epochs they take."""
    batch_size: Count = 1_500
    batch_unit: Literal["sentences", "tokens", "windows"] = "sentences"
    """Sentences and tokens count with their padding. A window is a document, or a part of a long one."""
    accumulate: Count = 1
    learning_rate: Annotated[float, Meta(gt=0)] = 2e-3
    decay: Literal["linear", "inverse_sqrt"] = "linear"
    warmup_steps: Count = 100
    weight_decay: Share = 0.01
    clip_norm: Annotated[float, Meta(gt=0)] | None = 1.0
    validate_every: Count = 500
    keep_checkpoints: Count = 1


class OnnxEncoderConfig(Settings, frozen=True):
    """A frozen encoder that is published as ONNX, with a tokenizer.json. By default, MiniLM in int8."""

    name: str = "Xenova/all-MiniLM-L6-v2"
    """On the hub, or a folder."""
    revision: str = "751bff37182d3f1213fa05d7196b954e230abad9"
    file: str = "onnx/model_quantized.onnx"
    width: Count = 384
    max_tokens: Count = 64
    """A sentence's vector is that of its first tokens."""


class EncoderConfig(Settings, frozen=True):
    """A BERT, RoBERTa or Longformer that reads runs of sentences, each behind a marker token."""

    name: str
    """On the hub, or a folder."""
    revision: str = "main"
    onnx_file: str | None = None
    """The publisher's own export. It is run as it is, and the model folder holds no encoder."""
    pooling: Literal["marker", "mean"] = "mean"
    finetune: bool = False
    window_tokens: Annotated[int, Meta(ge=3)] = 512
    """The most tokens that the encoder reads at once."""
    max_tokens: Count | None = None
    """Sentences past this many tokens of a document are not read."""
    lowercase: bool = False
    min_tokens: Count = 1
    """Sentences with fewer words and punctuation marks are not read."""
    extra_positions: Literal["copied", "random"] = "copied"
    """How the position table is extended, if `window_tokens` is longer."""
    segments: bool = False
    """Alternate two segment embeddings by sentence."""
    attention_window: Annotated[int, Meta(ge=2, multiple_of=2)] | None = None
    """Longformer's local window, if not its own."""

    def __post_init__(self) -> None:
        if self.onnx_file and self.finetune:
            raise ValueError("an onnx_file cannot be fine-tuned")
        if self.extra_positions == "random" and not self.finetune:
            raise ValueError("random extra_positions are never learned without finetune")


class TreeConfig(Settings, frozen=True):
    """NeRoBERTa: graph attention over syntax and discourse trees, read at each sentence's root word."""

    syntax_orders: tuple[Order, ...] = (1, 2)
    """A word and its n-th ancestor read each other, for each n listed. With none, the graph is off."""
    discourse_orders: tuple[Order, ...] = (1,)
    """A sentence reads its n-th ancestor, for each n listed. With none, the graph is off."""
    heads: Count = 6
    layers: Count = 1
    """Of each graph encoder."""
    add_sentence_vector: bool = False
    """Add the encoder's pooled vector to the root word's."""


class RerankerConfig(Settings, frozen=True):
    """MatchSum: one encoder reads the document and each candidate summary."""

    encoder: EncoderConfig
    after: str = "fast"
    """The model whose best sentences it learns to choose among: a shipped name, or a folder."""
    sizes: Annotated[tuple[Annotated[int, Meta(ge=1, le=10)], ...], Meta(min_length=1)] = (2, 3)
    """The candidates' numbers of sentences, in training and when no number is asked for."""
    margin: Annotated[float, Meta(ge=0)] = 0.01
    """The gap in cosine that is asked for each place between two candidates."""

    def __post_init__(self) -> None:
        if not self.encoder.finetune:
            raise ValueError("a re-ranker has only its encoder to train, so that needs finetune")


class CoverageConfig(Settings, frozen=True):
    pool: Count = 40
    """How many of the best-scored sentences the summary is chosen from."""
    width: Count = 64
    features: Names = tuple(_POOL_FEATURES.split())
    """Of each of the pool's sentences, after those of [lexical]."""
    term_features: Names = tuple(_TERM_FEATURES.split())
    encoder: OnnxEncoderConfig | None = None
    start_from: str | None = None
    """The folder of a finished run. Its scorer is kept, and its coverage network is trained on."""
    length_scale: Annotated[float, Meta(gt=0)] = 1.0
    """Multiplies the forecast length."""
    folds: Count = 1
    """With several, a training document's scores come from a scorer that did not learn from its fold."""
    word_dropout: Annotated[float, Meta(ge=0, lt=1)] = 0.0
    """Of the learned vectors of the terms' words and bigrams."""
    schedule: ScheduleConfig = ScheduleConfig(batch_size=8, batch_unit="windows")


class RoleConfig(Settings, frozen=True):
    """The network that tells what each sentence of a paper does. It is trained only with `--labels`."""

    features: Names = tuple(_ROLE_FEATURES.split())
    """After those of [lexical]."""
    words: Count = 9_000
    bigrams: Count = 24_000
    word_width: Count = 20
    word_dropout: Annotated[float, Meta(ge=0, lt=1)] = 0.15
    width: Count = 64
    papers: Count = 4_000
    """How many documents of each corpus of papers it learns from."""
    others: Count = 200
    """And of each other corpus, to learn that those have no roles."""
    schedule: ScheduleConfig = ScheduleConfig(learning_rate=4e-3, weight_decay=0.05, validate_every=2_000)


class SelectionConfig(Settings, frozen=True):
    method: SelectionMethod = "top"
    sentences: Count = 3
    """The length when no budget is given. Coverage selection predicts its own."""
    min_words: Count = 1
    """Shorter sentences are chosen last."""


class Config(Settings, frozen=True):
    name: str = "custom"
    seed: Annotated[int, Meta(ge=0, lt=2**32)] = 0
    initial_weights: str | None = None
    """A shipped model's name or a folder, whose networks these start from."""
    lexical: LexicalConfig | None = None
    sentence_encoder: OnnxEncoderConfig | None = None
    encoder: EncoderConfig | None = None
    trees: TreeConfig | None = None
    structure: StructureConfig = StructureConfig()
    head: HeadConfig = HeadConfig()
    labels: LabelConfig = LabelConfig()
    data: DataConfig = DataConfig()
    schedule: ScheduleConfig = ScheduleConfig()
    coverage: CoverageConfig | None = None
    roles: RoleConfig | None = None
    reranker: RerankerConfig | None = None
    selection: SelectionConfig = SelectionConfig()

    def __post_init__(self) -> None:
        if self.coverage and not self.lexical:
            raise ValueError("a coverage model needs the [lexical] table")
        if self.encoder and self.sentence_encoder:
            raise ValueError('[encoder] and [sentence_encoder] are both given: set one to "off"')
        if self.structure.encodes_titles and not (self.encoder or self.sentence_encoder):
            raise ValueError(f"{self.structure.titles} titles need an [encoder] or a [sentence_encoder]")
        if self.trees and not (self.encoder or self.sentence_encoder):
            raise ValueError("[trees] need an [encoder] or a [sentence_encoder]")
        if self.structure.token_position and not (self.encoder and self.encoder.finetune):
            raise ValueError("token_position needs an [encoder] with finetune")
        if self.reranker and (self.lexical or self.encoder or self.sentence_encoder):
            raise ValueError("a [reranker] is trained alone: train the scorer first, and name it in `after`")
