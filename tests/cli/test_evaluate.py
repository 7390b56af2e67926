import pytest
from command_line import record, run, write_lines
from samples import ORCHARD_SENTENCES

REFERENCES = {"a": ORCHARD_SENTENCES[:2], "b": ORCHARD_SENTENCES[3:], "c": ORCHARD_SENTENCES[2:]}
RECORDS = [record(id, ORCHARD_SENTENCES, summary) for id, summary in REFERENCES.items()]
PERFECT = [{"id": id, "summary": summary} for id, summary in REFERENCES.items()]


@pytest.fixture
def corpus(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_lines(tmp_path / "corpus.jsonl", *RECORDS)


def evaluate(*arguments):
    outcome = run("evaluate", "--model", "lead", "--format", "json", *arguments)
    [report] = outcome.records
    return outcome, report, {system["name"]: system for system in report["systems"]}


def outputs(corpus, *rows):
    return "--outputs", write_lines(corpus.with_name("out.jsonl"), *rows).name


def test_lead_and_oracle_are_there_by_default(corpus):
    outcome, report, systems = evaluate(corpus)
    assert (outcome.code, outcome.err, report["documents"], list(systems)) == (0, "", 3, ["lead", "oracle"])
    assert systems["oracle"]["scores"]["rouge1"] == {"mean": 100, "low": 100, "high": 100}


@pytest.mark.parametrize(
    ("flags", "sentences"), [([], 2), (["-n", 4], 4), (["-n", 4, "--lead", 1], 1), (["--words", 14], 1)]
)
def test_the_length_of_lead(corpus, flags, sentences):
    _, _, systems = evaluate(corpus, "--no-oracle", *flags)
    assert {name: system["sentences"] for name, system in systems.items()} == {"lead": sentences}


def test_several_files_are_one_corpus_that_can_be_limited(corpus):
    _, report, systems = evaluate(corpus, corpus, "--limit", 4, "--oracle-sentences", 1)
    assert (report["documents"], systems["oracle"]["sentences"]) == (4, 1)


def test_outputs_are_matched_by_id_in_any_order(corpus):
    _, report, systems = evaluate(corpus, *outputs(corpus, *reversed(PERFECT)))
    assert systems["out.jsonl"]["scores"]["rougeLsum"]["mean"] == 100
    gain = report["comparisons"][0]["differences"]["rouge1"]["mean"]
    assert gain == pytest.approx(100 - systems["lead"]["scores"]["rouge1"]["mean"], abs=1e-3)


def test_our_own_summaries_score_as_the_model_does(corpus):
    own = run("summarize", corpus, "--model", "lead", "-n", 2, "--format", "json", "--all").records
    _, _, systems = evaluate(corpus, "-n", 2, *outputs(corpus, *own))
    for key in ("scores", "words", "leaning", "positions"):
        assert systems["out.jsonl"][key] == systems["lead"][key]


def test_the_same_file_gives_the_same_labelled_report(corpus):
    write_lines(corpus, record("a", ORCHARD_SENTENCES, ["some apples fell", "our bees left"]))
    call = ("evaluate", corpus, *outputs(corpus, {"id": "a", "summary": "our bees left\nsome apples fell"}))
    outcome = run(*call)
    assert run(*call) == outcome
    header, variant, _, lead, _, row, intervals = outcome.out.splitlines()[3:10]
    assert (header.split()[3:], variant.strip()) == (["ROUGE-Lsum", "ROUGE-L"], "(whole text)")
    assert row.split() == ["out.jsonl", "100.00", "80.00", "100.00", "50.00"]
    assert intervals.endswith("[50.00, 50.00]")
    assert lead.startswith("Lead-2")
    assert all(field in outcome.out for field in ("|stemmer:porter|", "|seed:0|", "|data:"))


@pytest.mark.parametrize("count", [2, 4])
def test_outputs_without_ids_must_be_as_many_as_the_documents(corpus, count):
    code, out, err = run("evaluate", corpus, *outputs(corpus, *[["Buds died."]] * count))
    assert (code, out, f"{count} summaries without ids" in err) == (1, "", True)


def test_outputs_without_ids_are_not_shifted_by_a_bad_corpus_line(corpus):
    write_lines(corpus, "{broken", *RECORDS)
    code, out, err = run("evaluate", corpus, *outputs(corpus, *REFERENCES.values()))
    assert (code, out, "without ids" in err) == (1, "", True)


def test_outputs_without_ids_stay_in_step_past_a_record_with_no_summary(corpus):
    write_lines(corpus, record("bare", ORCHARD_SENTENCES), *RECORDS)
    outcome, report, systems = evaluate(corpus, *outputs(corpus, ["Buds died."], *REFERENCES.values()))
    assert (outcome.code, report["left_out"], systems["out.jsonl"]["scores"]["rouge1"]["mean"]) == (1, 1, 100)


def test_ids_that_do_not_match_are_reported_from_both_sides(corpus):
    outcome, report, _ = evaluate(
        corpus, *outputs(corpus, *PERFECT[:2], {"id": "z", "summary": "Buds died."})
    )
    assert (outcome.code, report["documents"], report["left_out"]) == (1, 2, 1)
    missing, unused = outcome.err.splitlines()
    assert (missing.startswith("error: c: "), unused.endswith("'z'")) == (True, True)


def test_a_corpus_without_summaries_gives_a_few_lines_and_no_report(corpus):
    write_lines(corpus, *(record(str(number), ORCHARD_SENTENCES) for number in range(50)))
    code, out, err = run("evaluate", corpus, "--model", "lead")
    assert (code, out, err.splitlines()[5:]) == (1, "", ["error: 45 more could not be scored"])


def test_a_system_that_writes_its_own_sentences_has_no_positions(corpus):
    flags = outputs(corpus, *[["Cold weather hurt the crop."]] * 3)
    system = evaluate(corpus, *flags)[2]["out.jsonl"]
    assert (system["leaning"], system["positions"]) == (None, None)
    assert run("evaluate", corpus, *flags, "--format", "html").out.count('role="img"') == 2


@pytest.mark.parametrize(
    "flags",
    [["-n", 1, "--words", 9], ["--no-oracle", "--oracle-tokens", 9], ["--limit", 0], ["--outputs", "lead"]],
)
def test_a_wrong_call_exits_2(corpus, flags):
    assert run("evaluate", corpus, *flags)[:2] == (2, "")


def test_a_russian_summary_that_equals_its_reference_scores_100(corpus):
    texts = ["Ночью в саду был мороз.", "Цветы яблонь погибли.", "Садовник укрыл молодые деревья."]
    russian = write_lines(corpus.with_name("ru.jsonl"), record("r", texts, texts[1:]))
    _, report, systems = evaluate(russian, *outputs(corpus, {"id": "r", "summary": texts[1:]}))
    for name in ("oracle", "out.jsonl"):
        assert {score["mean"] for score in systems[name]["scores"].values()} == {100}
    assert systems["lead"]["scores"]["rouge1"]["mean"] < 50
    assert "|tokenizer:unicode-v1|stemmer:none|" in report["signature"]
    assert "|tokenizer:rouge-score|stemmer:porter|" in evaluate(corpus)[1]["signature"]
    assert "|tokenizer:rouge-score+unicode-v1|" in evaluate(corpus, russian)[1]["signature"]
