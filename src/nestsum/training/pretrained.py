"""A pretrained encoder on its way into training: loaded, run frozen and exported."""

import shutil
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch

from nestsum.encoders.tokens import MarkerTokenizer, passes
from nestsum.errors import ModelError
from nestsum.model.folder import ENCODER, TOKENIZER
from nestsum.settings import EncoderConfig, StructureConfig
from nestsum.support.arrays import Arrays
from nestsum.training.cache.creation import written_once
from nestsum.training.cache.store import cache_key
from nestsum.training.data.batches import collate
from nestsum.training.export import export_checked
from nestsum.training.nn.encoder import TokenEncoder

_MODEL_TYPES = ("bert", "roberta", "longformer")
_LONGEST_CHECK = 1_500


@dataclass(frozen=True)
class Pretrained:
    """Weights are loaded only when needed: a run whose vectors are all cached needs them only to export."""

    config: EncoderConfig
    structure: StructureConfig
    device: torch.device

    @cached_property
    def settings(self) -> Any:
        settings = self._loaded("AutoConfig")
        if settings.model_type not in _MODEL_TYPES:
            raise ModelError(
                f"{self.config.name}: its type is {settings.model_type}: give a BERT, RoBERTa or Longformer"
            )
        if self.config.attention_window:
            if settings.model_type != "longformer":
                raise ModelError(f'{self.config.name}: not a Longformer: set attention_window to "off"')
            settings.attention_window = [self.config.attention_window] * settings.num_hidden_layers
        return settings

    @cached_property
    def tokenizer_path(self) -> Path:
        """Older encoders publish only a vocabulary, which transformers converts."""

        def convert(path: Path) -> None:
            tokenizer = self._loaded("AutoTokenizer")
            if len(tokenizer) <= len(tokenizer.all_special_ids):
                raise ModelError(f"{self.config.name}: it has no vocabulary: save its tokenizer beside it")
            tokenizer.backend_tokenizer.save(str(path))

        name = f"{cache_key(self.config.name, self.config.revision)}.json"
        return written_once("tokenizers", name, convert)

    def tokenizer(self) -> MarkerTokenizer:
        return MarkerTokenizer(self.tokenizer_path, self.config)

    def load(self) -> TokenEncoder:
        model, report = self._loaded(
            "AutoModel",
            config=self.settings,
            add_pooling_layer=False,
            dtype=torch.float32,
            output_loading_info=True,
        )
        if missing := sorted(report["missing_keys"]):
            raise ModelError(
                f"{self.config.name}: its weights lack {missing[0]}: save the whole encoder again"
            )
        return TokenEncoder(model, self.config, self.structure)

    def check_published(self) -> None:
        """A publisher's export cannot be given more positions or segments."""
        settings = self.settings
        positions = settings.max_position_embeddings - (0 if settings.model_type == "bert" else 2)
        if self.config.window_tokens > positions or (self.config.segments and settings.type_vocab_size < 2):
            raise ModelError(
                f"{self.config.name}: its {self.config.onnx_file} has {positions} positions and "
                f'{settings.type_vocab_size} segment rows: ask for no more, or set onnx_file to "off"'
            )

    @cached_property
    def _frozen(self) -> TokenEncoder:
        return self.load().to(self.device)

    @torch.no_grad()
    def run(self, inputs: Arrays) -> Arrays:
        """One pass through the frozen encoder."""
        outputs = self._frozen(collate([inputs], self.device), is_one_pass=True)
        return {name: output[0].cpu().numpy() for name, output in outputs.items()}

    def export(self, folder: Path, encoder: TokenEncoder | None = None) -> None:
        """Write the tokenizer, and a fine-tuned `encoder` or else the pretrained one."""
        shutil.copyfile(self.tokenizer_path, folder / TOKENIZER)
        lengths = (min(self.config.window_tokens, _LONGEST_CHECK), 3, 16)
        samples = [collate([self._sample(length)]) for length in lengths]
        export_checked(encoder or self.load(), samples, folder / ENCODER)

    def _sample(self, length: int) -> Arrays:
        """A pass of arbitrary tokens, in sentences of five."""
        sentence, place = np.divmod(np.arange(length), 5)
        tokens = {
            "token_ids": np.random.RandomState(0).randint(self.settings.vocab_size, size=length),
            "token_segment": sentence % 2 * self.config.segments,
            "token_hierarchy": np.column_stack([*np.divmod(sentence, 3), place]),
            "pass_lengths": np.array([length]),
        }
        return next(passes(tokens))

    def _loaded(self, auto_class: str, **options: object) -> Any:
        import transformers

        # Its report lists the unused language-model head, which alarms and says nothing.
        transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        name = self.config.name
        revision = "main" if Path(name).is_dir() else self.config.revision
        try:
            return getattr(transformers, auto_class).from_pretrained(name, revision=revision, **options)
        except Exception as error:  # Its errors, the hub's and safetensors' share no narrower base.
            cause = str(error).strip().partition("\n")[0]
            raise ModelError(
                f"{name}: the encoder cannot be loaded ({cause}): "
                "give its name on huggingface.co while online, or a folder that save_pretrained wrote"
            ) from error
