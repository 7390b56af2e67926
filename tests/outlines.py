"""Short views of a Document, for tests of the readers."""


def texts(document):
    return [sentence.text for sentence in document.sentences]


def headings(document):
    return [(section.level, section.title) for section in document.sections if section.title]


def paragraphs(document):
    return [
        " ".join(sentence.text for sentence in paragraph)
        for section in document.sections
        for paragraph in section.paragraphs
    ]


def assert_offsets_match(document):
    """Each sentence is its span but for white space and hyphens, and the spans are in order."""
    dropped = dict.fromkeys(map(ord, "-‐\u00ad"))
    end = 0
    for index, sentence in enumerate(document.sentences):
        assert sentence.index == index
        assert end <= sentence.start < sentence.end <= len(document.text)
        span = document.text[sentence.start : sentence.end]
        assert "".join(span.split()).translate(dropped) == sentence.text.replace(" ", "").translate(dropped)
        end = sentence.end
