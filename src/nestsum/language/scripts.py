"""What differs between scripts."""


def is_unspaced(text: str) -> bool:
    """Whether the text is in a script that puts no spaces between words."""
    return not text.isascii() and any(
        "\u0e00" <= c <= "\u0eff" or "\u3040" <= c <= "\u9fff" for c in text[:40]
    )
