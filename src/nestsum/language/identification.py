"""Whether a text is English, which is all that the models were trained on."""

import re
from collections.abc import Sequence

from nestsum.document import Sentence
from nestsum.language.lists import word_set

NOT_ENGLISH_WARNING = (
    "the text does not look English, and the model was trained on English: check the summary"
)

_SAMPLE_SENTENCES, _SAMPLE_CHARACTERS = 24, 300
_WORD = re.compile(r"[^\W\d_]+")
_NOT_LATIN = re.compile("[^\0-\u024f]")
# Each list leaves out the words that it shares with the other, such as "in", "is", "a" and "die".
_ENGLISH = word_set("""
    the and of to that with for this from are were have has had it by be not which they you he she at will
    would been their but or its his can
""")
_OTHER = word_set("""
    der das und ist nicht ein eine mit von zu dem auf für sich wir wird bleibt im de het een niet zijn voor op
    dat naar le la les des du et est une dans pour que qui sur pas au el los las y del por una con para es se
    il di che della è sono gli não uma em da um och att är på det som av og er ikke til nie się jest na że je
    ve bir bu için ile ja ei että az egy és și este yang dan dengan untuk và của là không ya wa kwa
""")


def is_english(sentences: Sequence[Sentence]) -> bool:
    """Judged on sentences from all through the document. Too little evidence counts as English."""
    sample = sentences[:: len(sentences) // _SAMPLE_SENTENCES + 1]
    words = _WORD.findall(" ".join(sentence.text[:_SAMPLE_CHARACTERS] for sentence in sample).lower())
    letters = "".join(words)
    if len(_NOT_LATIN.findall(letters)) > 0.3 * len(letters):
        return False
    english = sum(map(_ENGLISH.__contains__, words))
    other = sum(map(_OTHER.__contains__, words))
    if other > english and other >= 2:
        return False
    if english == 0 and len(words) >= 6 and sum(not word.isascii() for word in words) >= len(words) / 5:
        return False
    return len(words) < 60 or english >= 0.02 * len(words)
