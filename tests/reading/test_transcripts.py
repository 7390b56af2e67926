import re
from collections import Counter

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from office_builder import odt, saved
from outlines import assert_offsets_match, headings, texts

from nestsum import InputError, read_bytes, read_text
from nestsum.reading.assembly.assemble import assemble
from nestsum.reading.formats.plain import read_plain
from nestsum.reading.formats.transcript import utterances

TURNS = [
    ("Ann Roe", 3, "Shall we move the plant sale to the second week of May?"),
    ("Bo Lund", 9, "Yes, the seedlings need ten more days under glass."),
    ("Ann Roe", 14, "Then I will book the hall for the twelfth."),
    ("Bo Lund", 71, "The hall costs £80, and we have paid half."),
]


def written(template, turns=TURNS):
    return "".join(
        template.format(n=n, name=name, text=text, m=time // 60, s=time % 60, e=time % 60 + 2, t=time)
        for n, (name, time, text) in enumerate(turns, 1)
    )


def heard(document):
    return [(sentence.speaker, sentence.time, sentence.text) for sentence in document.sentences]


CLOCK = "00:{m:02}:{s:02}"
ARROW = f"{CLOCK}.000 --> 00:{{m:02}}:{{e:02}}.000"
TIMED = {
    "Teams": "WEBVTT\n\n" + written(f"7c1e/{{n}}-0\n{ARROW}\n<v {{name}}>{{text}}</v>\n\n"),
    "Zoom": "WEBVTT\n\n" + written(f"{{n}}\n{ARROW}\n{{name}}: {{text}}\n\n"),
    "Webex": "WEBVTT\n\n" + written(f'{{n}} "{{name}}" (81{{n}})\n{ARROW}\n{{text}}\n\n'),
    "SRT": written(f"{{n}}\n{ARROW.replace('.', ',')}\n{{name}}: <i>{{text}}</i>\n\n"),
    "SRT, double-spaced": written(f"{{n}}\n\n{ARROW.replace('.', ',')}\n\n{{name}}: {{text}}\n\n\n\n"),
    "SBV": written("0:{m:02}:{s:02}.000,0:{m:02}:{e:02}.000\n>> {name}: {text}\n\n"),
    "WhisperX": written(f"[{ARROW}]  [{{name}}]: {{text}}\n"),
    "Teams, old": written("0:{m}:{s}.0 --> 0:{m}:{e}.0\n{name}\n{text}\n"),
    "Teams, new": written("{name}   {m}:{s:02}\n{text}\n\n"),
    "Teams, copied": written("{name}\n{m}:{s:02}\n{text}\n"),
    "time, then name": written(f"{CLOCK} {{name}}\n{{text}}\n"),
    "Rev": written("{name} ({m:02}:{s:02}):\n{text}\n\n"),
    "name and time": written(f"{{name}} [{CLOCK}]: {{text}}\n"),
    "time and name": written(f"[{CLOCK}] {{name}}: {{text}}\n"),
    "Meet": written(f"{CLOCK}\n\n{{name}}: {{text}}\n\n"),
    "Zoom's chat": written(f"{CLOCK} From {{name}} to Everyone:\n\t{{text}}\n"),
    "columns": written(f"{CLOCK}\t{{name}}:\t{{text}}\n"),
    "columns with a header": "Speaker\tStart\tEnd\tText\n" + written("{name}\t{t}.00\t{t}.90\t{text}\n"),
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"], ids=["LF", "CRLF"])
@pytest.mark.parametrize("layout", TIMED)
def test_each_layout_gives_the_same_turns(layout, line_end):
    text = "\ufeff" + TIMED[layout].replace("\n", line_end)
    for document in (read_bytes(text.encode(), name="call.txt"), read_text(text)):
        assert (heard(document), document.warnings) == (TURNS, ())
        assert_offsets_match(document)
    assert document.text == text


@pytest.mark.parametrize(
    "template", ["{name}: {text}\n", "{name}:\n{text}\n\n", "{name}\t{text}\n", "{name}：{text}\n"]
)
def test_named_turns_with_no_times(template):
    document = read_text(written(template))
    assert heard(document) == [(name, None, text) for name, _, text in TURNS]
    assert_offsets_match(document)


def test_zoom_s_time_of_day_counts_from_the_first_caption():
    document = read_text(written("[{name}] 14:{m:02}:{s:02}\n{text}\n\n"))
    assert heard(document) == [(name, time - 3, text) for name, time, text in TURNS]


def test_times_with_no_names():
    text = "0:00\nwe open the frames at\n0:03\nnoon and shut them at four.\n0:06\nThat keeps the frost out.\n"
    expected = [
        (None, 0, "we open the frames at noon and shut them at four."),
        (None, 6, "That keeps the frost out."),
    ]
    assert heard(read_bytes(text.encode())) == expected


def vtt(*payloads):
    timed = (
        f"00:{2 * at:02}.000 --> 00:{2 * at + 2:02}.000 align:start\n{text}"
        for at, text in enumerate(payloads)
    )
    return "\n\n".join(["WEBVTT", *timed])


CUT = vtt("<v Ann>The R&amp;D shed <i>leaks</i>, so we", "<v Ann>moved the seed. It is", "<v Ann>dry now.")


def test_cues_are_joined_and_a_sentence_has_the_time_of_its_first():
    document = read_bytes(CUT.encode())
    assert heard(document) == [
        ("Ann", 0, "The R&D shed leaks, so we moved the seed."),
        ("Ann", 2, "It is dry now."),
    ]
    assert_offsets_match(document)


def test_a_string_s_offsets_reach_from_a_sentence_s_first_cue_to_its_last():
    document = read_text(CUT)
    assert (document.text, heard(document)) == (CUT, heard(read_bytes(CUT.encode())))
    spans = [(CUT.index("The R"), CUT.index(" It is")), (CUT.index("It is"), len(CUT))]
    assert [(sentence.start, sentence.end) for sentence in document.sentences] == spans


@pytest.mark.parametrize(
    ("payloads", "expected"),
    [
        (["<v Ann>We need a", "<v Bo>Go on.", "<v Ann>new hose."], ["We need a new hose.", "Go on."]),
        (["- Is it locked?\n- It is.", "[door shuts]", "{\\an8}Good."], ["Is it locked?", "It is.", "Good."]),
        (["It fell to", "-5 degrees."], ["It fell to -5 degrees."]),
        (["We sow in mid-", "well, late May."], ["We sow in mid- well, late May."]),
        (["Keep x < 3 and y > 4 here."], ["Keep x < 3 and y > 4 here."]),
        (
            ["One thing: it leaks.", "The year was\n1984", "and dry."],
            ["One thing: it leaks.", "The year was 1984 and dry."],
        ),
        (["我们明天", "去种树。"], ["我们明天去种树。"]),
        (
            [
                " \nwe<00:00:00.500><c> sow</c>",
                "we sow\n ",
                "we sow\nin May.",
                "in May.\n ",
                "in May.\nIt is warm.",
            ],
            ["we sow in May.", "It is warm."],
        ),
        (["No.", "No.", "It leaks.", "We mend it."], ["No.", "No.", "It leaks.", "We mend it."]),
    ],
)
def test_what_subtitles_say(payloads, expected):
    assert texts(read_bytes(vtt(*payloads).encode())) == expected


def test_a_note_is_a_comment():
    document = read_bytes(vtt("It leaks.\n\nNOTE Check this line.", "We mend it.").encode())
    assert texts(document) == ["It leaks.", "We mend it."]
    assert ("comment", "NOTE Check this line.") in [(one.reason, one.text) for one in document.omitted]


def test_what_surrounds_the_turns_is_read_as_text():
    turns = written("{name}: {text}\n\n")
    text = f"Plant sale call\n\nDate: 3 April 2025\n\n{turns}## Seeds\n\n{turns}Note: the line failed here.\n"
    document = read_text(text)
    assert (document.year, headings(document)[-1][1]) == (2025, "Seeds")
    assert heard(document)[-1] == (None, None, "Note: the line failed here.")
    assert [sentence.speaker for sentence in document.sentences[:8]] == ["Ann Roe", "Bo Lund"] * 4


PROSE = "The frames stay shut until the last frost has passed, and then we open them by day. " * 3
NOT_TRANSCRIPTS = {
    "notes": f"{PROSE}\n\nNote: we water at dusk.\n\nWarning: you may slip.\n\nNote: we lock up.\n\n{PROSE}",
    "settings": "Start the server so.\n\n" + "Listener: main\nPort: 8080\nBacklog: 5\n\n" * 3,
    "FAQ": "Q: Can I keep hens?\nA: You may keep six.\n\nQ: And bees?\nA: Ask us first.\n",
    "German FAQ": "Frage: Darf ich grillen?\nAntwort: Ja, bis acht.\nFrage: Und sonntags?\nAntwort: Nein.\n",
    "remedies": "Symptom: Your leaves curl.\nCause: You overfed it.\nFix: Flush the pot.\n\n" * 2,
    "records": "Habitat: It lives in ponds.\nDiet: It eats snails.\nRange: It is found in Wales.\n\n" * 3,
    "stanzas": "Crop: beans/*\nCare: You must water it.\n\nCrop: kale/*\nCare: We net it in May.\n",
    "glossary": "Loam: Soil that you can crumble.\nMulch: What we spread on top.\nTilth: A fine surface.\n",
    "play": "ACT I\n\nSCENE 1. A garden.\n\n" + written("{name}: {text}\n\n") + "[Exeunt.]\n",
    "agenda": "09:00 Ann: We open the hall.\n09:30 Bo: We set out the trays.\n10:15 Ann: We sell.\n",
    "chapters": "00:00 Welcome\n04:12 Sowing under glass\n17:41 Questions from listeners\n",
    "log": "10:00:01 INFO: it has started.\n10:00:09 WARN: the tank is low.\n10:00:12 INFO: it is full.\n",
    "timeline": "14:02 The alarm rang in the shed.\n14:19 Bo shut the valve.\n15:41 The floor was dry.\n",
    "verses": "".join(f"1:{verse} {PROSE}\n" for verse in range(10, 14)),
    "table": "Open\tThe gate is loose.\nDone\tThe tap was replaced.\nOpen\tThe roof lets in rain.\n",
    "a quoted talk": f"{PROSE}\n\n" * 8 + written("{name}: {text}\n") + f"\n{PROSE}\n" * 8,
    "a manual of SRT": f"{PROSE}\n\n" * 3 + TIMED["SRT"] + f"\n{PROSE}\n" * 4,
}


@pytest.mark.parametrize("kind", NOT_TRANSCRIPTS)
def test_other_texts_are_left_as_they_are(kind):
    text = NOT_TRANSCRIPTS[kind]
    plain = assemble(read_plain(text), id="", include_matter=False, allow_empty=True)
    assert read_text(text, allow_empty=True) == plain


@pytest.mark.parametrize(
    "header", ["0:{m}:{s}.0 --> 0:{m}:{e}.0\n{name}\n", "\n{name}   {m}:{s:02}\n", "[{m}:{s:02}] {name}: "]
)
def test_a_transcript_in_word(header):
    word = docx.Document()
    word.add_heading("Plant sale-Meeting Recording", 0)
    word.add_paragraph("April 3, 2025, 9:00AM")
    for turn in TURNS:
        paragraph = word.add_paragraph()
        paragraph.add_run(written(header, [turn])).bold = True
        paragraph.add_run(turn[2])
    paragraph.add_run(" Or all.").font.strike = True
    document = read_bytes(saved(word))
    assert (document.title, heard(document)) == ("Plant sale-Meeting Recording", TURNS)
    assert "Or all." in [one.text for one in document.omitted]


@pytest.mark.parametrize(
    "data",
    [
        ("# Call\n\n## Sale\n\n" + written("**{name}:** {text}\n\n")).encode(),
        odt("<text:h text:outline-level='2'>Sale</text:h>" + written("<text:p>{name}: {text}</text:p>")),
    ],
    ids=["Markdown", "ODT"],
)
def test_turns_under_headings(data):
    document = read_bytes(data)
    assert (headings(document), heard(document)) == (
        [(1, "Sale")],
        [(name, None, text) for name, _, text in TURNS],
    )


def test_too_many_cues(monkeypatch):
    monkeypatch.setattr(utterances, "MAX_CUES", 3)
    with pytest.raises(InputError, match="limit of 3 cues"):
        read_text(TIMED["Zoom"])


LINES = [
    "",
    "Ann: we sow @.",
    "Bo: and @",
    "Note: @",
    "- @ too?",
    "12",
    "0:07",
    "@",
    "Ann  0:09",
    "[@]",
    "NOTE @",
    "Cy\t@ it is.",
]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.sampled_from([*TIMED.values(), written("{name}: {text}\n\n")]), st.data(), st.booleans())
def test_no_stray_line_costs_a_word(text, data, is_string):
    lines = text.split("\n")
    for number, line in enumerate(data.draw(st.lists(st.sampled_from(LINES), max_size=4))):
        lines.insert(data.draw(st.integers(1, len(lines))), line.replace("@", f"zu{'abcd'[number]}x"))
    text = "\n".join(lines)
    document = read_text(text) if is_string else read_bytes(text.encode(), name="a.txt")
    placed = [document.title, *(one.title for one in document.sections)]
    placed += [one.text for one in (*document.sentences, *document.omitted)]
    expected, found = (Counter(re.findall("[A-Za-z]{2,}", own)) for own in (text, " ".join(placed)))
    assert found == expected
    for sentence in document.sentences:
        assert (
            document.text[sentence.start] + document.text[sentence.end - 1]
            == sentence.text[0] + sentence.text[-1]
        )
