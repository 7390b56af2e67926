"""Optional dependencies."""

from importlib.util import find_spec

from nestsum.errors import MissingExtraError

_MODULES = {
    "train": ("torch", "accelerate", "onnx", "onnxscript", "safetensors", "transformers"),
    "trees": ("spacy",),
    "serve": ("fastapi", "uvicorn", "python_multipart"),
    "cluster": ("distributed",),
    "parquet": ("pyarrow",),
    "mcp": ("mcp",),
    "langchain": ("langchain_core",),
    "llama-index": ("llama_index",),
    "pandoc": ("pypandoc",),
    "slides": ("pptx",),
}


def require_extra(extra: str, feature: str) -> None:
    """Raise an error that names the extra to install, unless it is there."""
    if not all(find_spec(module) for module in _MODULES[extra]):
        raise MissingExtraError(
            f"{feature} needs the '{extra}' extra: run pip install \".[{extra}]\" in a clone of nestsum"
        )
