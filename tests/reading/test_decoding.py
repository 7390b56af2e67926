"""Which encoding a file is read in, and when the reader is told that it is in doubt."""

import pytest

from nestsum import read_bytes
from nestsum.reading.decoding import decode_with_warnings

OPENING = "The ferry company met on Monday and agreed the fares for the coming year. " * 8


@pytest.mark.parametrize(
    "text", ["Store at 8 °C. Add 2 µl.", "Cut a 3 × 5 board ¼ inch thick.", "“No,” he said."]
)
def test_a_few_signs_are_windows_1252(text):
    assert decode_with_warnings(text.encode("cp1252")) == (text, [])


@pytest.mark.parametrize("text", ["It’s the crew’s choice.", "The entrée — “soup” — is free."])
def test_mac_roman_is_read(text):
    assert decode_with_warnings((OPENING + text).encode("mac_roman"))[0] == OPENING + text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (OPENING + "Bjørn signed it.", "mac_roman"),
        (OPENING + "Store it at 8 °C.", "mac_roman"),
        ("Wyślę książkę jutro.", "iso8859-2"),
    ],
)
def test_a_wrong_guess_is_never_silent(text, encoding):
    read, warnings = decode_with_warnings(text.encode(encoding))
    assert read == text or ("declares no encoding" in warnings[0] and "--encoding" in warnings[0])


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Le passeur a été très sage, et la traversée coûte moins cher à l’automne. " * 5, "cp1252"),
        ("Паром ходит каждый день, и билет стоит сто рублей. " * 5, "cp1251"),
        ("フェリーは毎日運航しています。" * 5, "iso2022_jp"),
    ],
)
def test_a_longer_text_needs_no_warning(text, encoding):
    assert decode_with_warnings(text.encode(encoding)) == (text, [])


DECLARED = {
    "html": '<html><meta charset="{}"><p>The fare is £2.</p>',
    "jats": '<?xml version="1.0" encoding="{}"?><article><body><p>The fare is £2.</p></body></article>',
    "mail": "From: a@example.org\nMIME-Version: 1.0\nContent-Type: text/plain; charset={}\n\nThe fare is £2.",
}


@pytest.mark.parametrize("source", DECLARED.values(), ids=DECLARED)
def test_a_declared_encoding_wins_over_utf8_with_a_warning_and_the_given_one_over_both(source):
    data = source.format("iso-8859-1").encode()
    declared, given = read_bytes(data), read_bytes(data, encoding="utf-8")
    assert declared.sentences[0].text == "The fare is Â£2."
    assert "iso-8859-1" in declared.warnings[0] and "--encoding utf-8" in declared.warnings[0]
    assert (given.sentences[0].text, given.warnings) == ("The fare is £2.", ())


@pytest.mark.parametrize("source", DECLARED.values(), ids=DECLARED)
def test_ascii_declares_nothing_about_other_bytes(source):
    assert read_bytes(source.format("us-ascii").encode()).sentences[0].text == "The fare is £2."
