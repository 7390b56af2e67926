import pytest
from office_builder import message, mhtml
from outlines import headings, texts

from nestsum import InputError, read_bytes
from nestsum.reading.detection import detect

NEWS, ASKED = "The new pump costs €480 and comes on Friday.", "Have you had a price for the pump?"


def heard(mail, name=""):
    document = read_bytes(mail if isinstance(mail, bytes) else mail.as_bytes(), name=name)
    return [(sentence.speaker, sentence.text) for sentence in document.sentences]


@pytest.mark.parametrize("charset", ["utf-8", "windows-1252", "iso-8859-15"])
@pytest.mark.parametrize("transfer", ["base64", "quoted-printable", "8bit"])
def test_a_mail_is_decoded(charset, transfer):
    mail = message(
        NEWS, sender="Zoë Roe <z@example.org>", subject="Pompe à eau", charset=charset, cte=transfer
    )
    document = read_bytes(mail.as_bytes())
    assert (document.title, document.authors, document.year) == ("Pompe à eau", ("Zoë Roe",), 2025)
    assert heard(mail) == [(None, NEWS)]


@pytest.mark.parametrize("line_end", [b"\r\n", b"\r", b" \n"])
def test_line_ends(line_end):
    data = message(f"{NEWS} {ASKED}", cte="quoted-printable").as_bytes()
    lines = (line + (line_end if line else line_end.lstrip(b" ")) for line in data.splitlines())
    assert heard(b"".join(lines)) == [(None, NEWS), (None, ASKED)]


def test_one_alternative_is_read():
    assert heard(message("Open this in a browser.", f"<p>{NEWS}</p>")) == [(None, NEWS)]
    assert heard(message(NEWS, "<img src='cid:1'>")) == [(None, NEWS)]


SIGNED = "Kind regards,\nAnn Roe\nHead of the Water Committee\n+44 1632 960000"
OUTLOOK = (
    "From: Bo Lund <bo@example.org>\nSent: Monday, March 3, 2025 9:12 AM\nTo: Ann Roe\nSubject: Is it ordered"
)
GMAIL = "On Mon, 3 Mar 2025 at 09:12, Bo Lund <bo@example.org> wrote:"


def html(text):
    return text.replace("<", "&lt;").replace("\n", "<br>")


REPLIES = {
    "quoted": message(
        f"Hi Bo,\n{NEWS}\n\n{SIGNED}\n\n{GMAIL}\n> Dear Ann,\n>\n> Have you had a price\n> for the pump?"
    ),
    "wrapped": message(f"{NEWS}\n\n{GMAIL.replace(' wrote', chr(10) + 'wrote')}\n\n> {ASKED}\n> -- \n> Bo"),
    "German": message(f"{NEWS}\n\nAm 03.03.2025 um 09:12 schrieb Bo Lund:\n> {ASKED}"),
    "French": message(f"{NEWS}\n\nLe 3 mars 2025 à 09:12, Bo Lund <bo@example.org> a écrit :\n> {ASKED}"),
    "Outlook": message(f"{NEWS}\n\nSent from my phone\n\n-----Original Message-----\n{OUTLOOK}\n\n{ASKED}"),
    "Outlook's HTML": message(
        html=f"<p>{NEWS}</p><p>{html(SIGNED)}</p><hr><p>{html(OUTLOOK)}</p><p>{ASKED}</p>"
    ),
    "Gmail's HTML": message(
        html=f"<div>Hello all,<br>{NEWS}</div><div>{html(GMAIL)}<br></div><blockquote><div>{ASKED}"
    ),
    "Apple's HTML": message(
        html=f"{NEWS}<blockquote type=cite><div>{html(GMAIL)}</div><div>{ASKED}</div></blockquote>"
    ),
}


@pytest.mark.parametrize("kind", REPLIES)
def test_a_thread_s_sentences_have_their_writers(kind):
    assert heard(REPLIES[kind]) == [("Ann Roe", NEWS), ("Bo Lund", ASKED)]


def test_a_mailbox_gives_what_is_quoted_once():
    first = message(f"{ASKED} We need it by June.", sender="Bo Lund <bo@example.org>")
    reply = message(
        f"{GMAIL}\n> Have you had a\n> price for the pump?\n\n{NEWS}\n\n> We need it by May.",
        subject="Re: The pump",
    )
    box = b"".join(
        b"From a@example.org Tue Mar  4 09:00:00 2025\n" + one.as_bytes() + b"\n" for one in (first, reply)
    )
    assert [text for _, text in heard(box)] == [ASKED, "We need it by June.", NEWS, "We need it by May."]
    document = read_bytes(box)
    assert (document.title, document.authors) == ("The pump", ("Bo Lund", "Ann Roe"))
    assert ("repeat", ASKED) in [(one.reason, one.text) for one in document.omitted]


def test_prose_is_not_taken_for_a_letter_s_frame():
    body = [
        "Hi, the well is dry.",
        "Thanks!",
        "We will dig on Monday.",
        "Last year the county wrote:",
        "P.S. Bring boots.",
    ]
    notice = "This email is confidential and intended only for its addressee."
    document = read_bytes(message("\n\n".join([*body, notice])).as_bytes())
    assert texts(document) == [line for line in body if line != "Thanks!"]
    assert ("statement", notice) in [(one.reason, one.text) for one in document.omitted]


def test_flowed_text():
    mail = message("The pump is under \nwarr \nanty.", params={"format": "flowed", "delsp": "yes"})
    assert heard(mail.as_bytes().replace(b"under \n", b"under  \n")) == [
        (None, "The pump is under warranty.")
    ]


def test_an_enclosed_message_is_read_and_other_attachments_are_named():
    mail = message(NEWS)
    mail.add_attachment(message(ASKED, sender="Bo Lund <bo@example.org>"))
    mail.add_attachment(b"%PDF-1.7", "application", "pdf", filename="offre d'été.pdf")
    assert heard(mail) == [("Ann Roe", NEWS), ("Bo Lund", ASKED)]
    assert "offre d'été.pdf" in read_bytes(mail.as_bytes()).warnings[0]


HEAD = b"From: a@example.org\nMIME-Version: 1.0\n"
NESTED = b"".join(b"Content-Type: multipart/mixed; boundary=b%dx\n\n--b%dx\n" % (at, at) for at in range(30))


@pytest.mark.parametrize(
    ("cause", "data"),
    [
        ("only attachments", HEAD + b"Content-Type: application/pdf; name=a.pdf\n\n%PDF"),
        ("encrypted", HEAD + b"Content-Type: application/pkcs7-mime\n\nAAAA"),
        ("damaged", HEAD + b"Content-Type: multipart/mixed; boundary=b\n\nThe pump came."),
        ("nested", HEAD + NESTED),
        ("20,000 messages and parts", HEAD + b"\n--b" * 20_001),
        ("a header is over", HEAD + b"Content-Type: text/plain" + b";\n a=b" * 3000),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(cause, data):
    with pytest.raises(InputError, match=cause):
        read_bytes(data)


def test_a_typed_memo_is_no_mail():
    assert detect(b"From: Ann\nTo: All\nSubject: Pump\n\nIt came.", "memo").name == "plain text"


PAGE = f"<title>Pump news</title><h1>Pump news</h1><h2>Café</h2><p>{NEWS} It will stand in the shed.</p>"


@pytest.mark.parametrize("charset", ["utf-8", "windows-1252"])
def test_a_saved_page_is_read_as_the_page(charset):
    document = read_bytes(mhtml(PAGE, "<p>Buy our hoses today.</p>", charset=charset))
    assert (document.title, headings(document), texts(document)[0]) == ("Pump news", [(1, "Café")], NEWS)
    assert [(one.reason, one.text) for one in document.omitted] == [("site clutter", "Buy our hoses today.")]


def test_a_saved_page_that_is_only_a_frame():
    assert texts(read_bytes(mhtml("<iframe src='cid:2'></iframe>", PAGE)))[0] == NEWS
