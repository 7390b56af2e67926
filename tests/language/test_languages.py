import json
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nestsum
from nestsum.features.title_classes import classes_in, matching_classes
from nestsum.language import lists
from nestsum.language.dependence import leans_on_previous, points_at_figure
from nestsum.language.identification import identify, language_of
from nestsum.language.stems import english_stem, stemmer
from nestsum.language.words import split_words, stop_words
from nestsum.reading.heading_names import Name, name_of, run_in_name
from nestsum.render.outline import document_record


class Sample(NamedTuple):
    alone: str
    leaning: str
    """It also points at a figure."""
    abstract: str
    conclusion: str
    references: str
    forms: str


SAMPLES = {
    "de": Sample(
        "Diese Studie untersucht den Frost in den Obstgärten, vgl. Meier und Schulz.",
        "Deshalb erfroren die Blüten der jungen Bäume (Abb. 2).",
        *("Kurzfassung", "5. Schlussfolgerungen", "Literatur", "blüte blüten"),
    ),
    "fr": Sample(
        "Il faut protéger les vergers de Mme. Durand contre le gel du printemps.",
        "C’est pourquoi les fleurs des jeunes arbres ont gelé (tableau 2).",
        *("Résumé", "Synthèse", "Références bibliographiques", "fleur fleurs"),
    ),
    "es": Sample(
        "Este estudio mide las heladas en los huertos de la Sra. Gómez.",
        "Sin embargo, las flores de los árboles jóvenes murieron (tabla 2).",
        *("Resumen", "Consideraciones finales", "Bibliografía", "helada heladas"),
    ),
    "pt": Sample(
        "Neste trabalho medimos as geadas nos pomares da Profa. Conceição.",
        "Além disso, as flores das árvores não sobreviveram (Tabela 2).",
        *("Resumo", "Considerações finais", "REFERÊNCIAS", "geada geadas"),
    ),
    "it": Sample(
        "Questo studio misura le gelate nei frutteti della Dott.ssa. Bianchi.",
        "Tuttavia i fiori degli alberi più giovani sono morti (tabella 2).",
        *("Riassunto", "Considerazioni finali", "Riferimenti bibliografici", "fiore fiori"),
    ),
    "nl": Sample(
        "Dit onderzoek meet de vorst in de boomgaarden van dhr. Jansen.",
        "Daardoor zijn de bloemen van de jonge bomen bevroren (figuur 2).",
        *("Abstract", "Aanbevelingen", "Literatuurlijst", "bloem bloemen"),
    ),
    "ru": Sample(
        "В данной работе изучены заморозки в садах проф. Иванова.",
        "При этом цветы молодых деревьев погибли (рис. 2).",
        *("Аннотация", "Выводы", "Список литературы", "дерево дерева"),
    ),
    "zh": Sample(
        "该研究测量了果园里的春季霜冻。",
        "因此幼树的花都冻坏了（见图2）。",
        *("【摘 要】", "五、总结与展望", "参 考 文 献", "trees tree"),
    ),
    "ja": Sample(
        "この研究では果樹園の霜を測定した。",
        "しかし若い木の花はすべて枯れた（図2）。",
        *("要旨", "５．おわりに", "引用文献", "trees tree"),
    ),
    "ko": Sample(
        "이 연구는 과수원의 봄 서리를 측정하였다.",
        "그러나 어린 나무의 꽃은 모두 얼었다(그림 2).",
        *("초록", "Ⅴ. 결론 및 제언", "참고문헌", "나무는 나무에서"),
    ),
}
each_language = pytest.mark.parametrize(("code", "sample"), SAMPLES.items(), ids=list(SAMPLES))
SWEDISH = "Frosten kom under natten och blommorna på de unga träden frös. Trädgårdsmästaren var inte hemma."


@each_language
def test_the_language_is_identified_with_no_warning(code, sample):
    document = nestsum.read_text(f"{sample.alone} {sample.leaning}")
    assert (document.language, document.warnings) == (code, ())
    assert [sentence.text for sentence in document.sentences] == [sample.alone, sample.leaning]


@each_language
def test_leaning_openings_and_figures(code, sample):
    for test in (leans_on_previous, points_at_figure):
        assert (test(sample.alone, code), test(sample.leaning, code)) == (False, True)
    assert not leans_on_previous(sample.leaning)


@each_language
def test_headings(code, sample):
    assert name_of(sample.abstract) is Name.ABSTRACT
    assert name_of(sample.references) is name_of(unicodedata.normalize("NFD", sample.references))
    assert name_of(sample.references) is Name.REFERENCES
    assert matching_classes(sample.conclusion, classes_in(code)) == ["conclusion"]
    assert matching_classes(sample.conclusion) == []


@each_language
def test_stems_and_stop_words(code, sample):
    assert len(set(map(stemmer(code), sample.forms.split()))) == 1
    words = split_words(sample.alone)
    assert 0 < sum(word in stop_words(code) for word in words) < len(words) - 3


def test_a_german_paper_keeps_its_abstract_and_references_apart():
    alone, leaning = SAMPLES["de"][:2]
    document = nestsum.read_text(
        f"# Frost\n\n## Zusammenfassung\n\nDer Frost schadet den Blüten.\n\n## Einleitung\n\n{alone}\n\n"
        f"Abbildung 2: Blüten im April.\n\n## Ergebnisse\n\n{leaning}\n\n## Literaturverzeichnis\n\n"
        "Meier, A. (2019). Frost im Obstbau. Stuttgart: Gartenverlag.\n"
    )
    assert document.abstract == (("Der Frost schadet den Blüten.",),)
    assert [sentence.text for sentence in document.sentences] == [alone, leaning]


@pytest.mark.parametrize(
    ("heading", "name"),
    [("Anhang B: Daten", Name.APPENDIX), ("附录1", Name.APPENDIX), ("Anhänger im Verkehr", Name.BODY)],
)
def test_an_appendix_may_have_a_label(heading, name):
    assert name_of(heading) is name


@pytest.mark.parametrize("text", ["Mots-clés\u00a0: gel", "【关键词】gel", "Ключевые слова: gel"])
def test_run_in_labels(text):
    assert run_in_name(text) == (Name.KEYWORDS, len(text) - 3)


def test_only_a_language_without_lists_warns():
    document = nestsum.read_text(SWEDISH)
    assert document.language == "sv"
    assert ['"sv"' in warning for warning in document.warnings] == [True]


@pytest.mark.parametrize("text", ["Tests failed.", "Kofi Annan met Xi Jinping.", "12 + 30 = 42"])
def test_a_few_words_are_not_taken_for_another_language(text):
    assert identify([text]) in ("", "en")


@pytest.mark.parametrize(("tag", "code"), [("pt-BR", "pt"), ("DE", "de"), ("Swedish", "sv"), (None, "sv")])
def test_a_record_s_language_is_trusted_if_it_is_a_code(tmp_path, tag, code):
    path = tmp_path / "corpus.jsonl"
    path.write_text(json.dumps({"language": tag, "sections": [{"paragraphs": [SWEDISH]}]}))
    [document] = nestsum.read_corpus(path)
    assert document.language == document_record(document)["language"] == code


def test_the_caller_s_own_sentences_are_identified_too():
    assert language_of(nestsum.Document.from_sentences(SAMPLES["ru"][:2])) == "ru"
    assert identify(["\x01" + SAMPLES["ru"].alone]) == "ru"


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text(), st.sampled_from([*lists.LANGUAGES, "", "sv", "xx"]))
def test_any_text_has_a_language_and_stems(text, code):
    assert re.fullmatch("[a-z]{0,3}", identify([text, "\ud800"]))
    assert all(map(stemmer(code), split_words(text)))


def test_english_keeps_the_stems_of_rouge():
    assert stemmer("en") is stemmer("") is english_stem
    assert [english_stem(word) for word in ("dying", "was", "generously")] == ["die", "was", "gener"]


@pytest.mark.parametrize("code", lists.LANGUAGES)
def test_a_language_s_file_is_well_formed(code):
    own = lists.lists_of(code)
    data = tomllib.loads((Path(lists.__file__).parent / "data" / f"{code}.toml").read_text("utf-8"))
    for table, keys in data.items():
        for key in keys:
            # A name that English lacks raises, and an empty alternative would match everywhere.
            if own.words(f"{table}.{key}") and table not in ("title_classes", "abbreviations"):
                assert not re.fullmatch(own.pattern(f"{table}.{key}"), "")
    assert all(split_words(word) == [word] for word in stop_words(code))
    if code != "en":
        assert not own.words("abbreviations.leading") & (stop_words("en") | stop_words(code) - {"им"})


@pytest.mark.parametrize(
    ("code", "heading", "thanks"),
    [
        ("de", "Danksagung", "Wir danken den Obstbauern der Region für ihre Geduld."),
        ("fr", "Remerciements", "Nous remercions les arboriculteurs de la région pour leur patience."),
        ("ru", "Благодарности", "Авторы благодарят садоводов нашего района за их терпение."),
        ("zh", "致谢", "我们感谢本地果农在调查期间给予的帮助。"),
    ],
)
def test_thanks_are_matter_outside_a_paper(code, heading, thanks):
    body = SAMPLES[code].alone
    document = nestsum.read_text(f"# Frost\n\n{body}\n\n## {heading}\n\n{thanks}\n")
    assert [sentence.text for sentence in document.sentences] == [body]
    assert thanks in [omission.text for omission in document.omitted]
