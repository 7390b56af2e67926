"""Held-out queries that avoid their answer's words, and queries that a document does not answer.

    python benchmarks/paraphrases.py ../shared/labels fast best

All of these queries are model-labelled. The peer is bm25s, with English stems and stop words.
"""

import argparse
from pathlib import Path

import bm25s
import numpy as np
import Stemmer

from nestsum import Summarizer
from nestsum.table.rows import LEAST_RELEVANCE
from nestsum.training.questions.labelled import read_labelled, read_written
from nestsum.training.questions.topics import questions_on, read_topics

SETS = ("questions-wiki", "questions-biomedicine", "trial-evidence")
EVERYDAY_DOCUMENTS = 8
STEMMER = Stemmer.Stemmer("english")


def bm25_scores(query, texts):
    def tokens(given):
        return bm25s.tokenize(given, stopwords="en", stemmer=STEMMER, return_ids=False, show_progress=False)

    index = bm25s.BM25()
    index.index(tokens(texts), show_progress=False)
    (asked,) = tokens([query])
    return index.get_scores(asked) if asked else np.zeros(len(texts))


def bm25_finds(document, question):
    sentences = [*document.sentences, *(aside.sentence for aside in document.asides)]
    scores = bm25_scores(question.text, [sentence.text for sentence in sentences])
    return not question.evidence.isdisjoint(np.argsort(-scores, kind="stable")[:3].tolist())


def percent(values):
    return f"{100 * np.mean(list(values)):.0f}"


def pairs(labelled, fits):
    return [(each.document, question) for each in labelled for question in each.questions if fits(question)]


def everyday(labelled, models):
    """Questions on subjects that the ranker was not trained on, such as smoking or taxes."""
    topics = read_topics("val")
    asked = [
        (each.document, question)
        for each in labelled
        for question in questions_on(topics, [sentence.text for sentence in each.document.sentences])
    ]
    is_said = np.array([bool(question.evidence) for _, question in asked])
    print(f"Everyday questions of long documents: {is_said.sum()} with an answer, {(~is_said).sum()} without")
    for model in models:
        ask = Summarizer(model).summarize
        answers = (ask(document, query=question.text).sentences for document, question in asked)
        best = np.array([max((one.relevance for one in answer), default=-1) for answer in answers])
        for name, least in (("", 0), (", in a table's cell", LEAST_RELEVANCE)):
            answered, silent = percent(best[is_said] >= least), percent(best[~is_said] < least)
            print(f"  {model}{name}: answered {answered}, silent on {silent}")


def main():
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    options.add_argument("labels", type=Path)
    options.add_argument("models", nargs="+")
    arguments = options.parse_args()
    sets = [read_labelled(arguments.labels / f"{name}-val.jsonl.xz") for name in SETS]
    long = [each for labelled in sets for each in labelled]
    short = read_written("val")
    for name, labelled in (("Long documents", long), ("Short documents", short)):
        asked = pairs(labelled, lambda question: question.is_paraphrase)
        by_bm25 = percent(bm25_finds(*pair) for pair in asked)
        print(f"{name}, {len(asked)} paraphrases. BM25, in three sentences: {by_bm25}")
        for model in arguments.models:
            ask = Summarizer(model).summarize
            found = []
            for document, question in asked:
                ranked = ask(document, query=question.text).all_sentences
                (answer,) = (ranked[index] for index in question.evidence)
                found.append((answer.rank, answer.selected, any(one.selected for one in ranked)))
            ranks, is_given, is_answered = np.array(found).T
            print(
                f"  {model}: in three sentences {percent(ranks <= 3)}, first {percent(ranks == 1)}.",
                f"With no budget, {percent(is_answered[ranks <= 3])} of the former get an answer,",
                f"{percent(is_given[ranks <= 3])} the right one,",
                f"and {percent(is_given[ranks == 1])} of the latter.",
            )
    unsaid = pairs(short, lambda question: not question.evidence)
    print(f"{len(unsaid)} queries on a short document's subject that it does not answer")
    for model in arguments.models:
        ask = Summarizer(model).summarize
        silent = percent(not ask(document, query=question.text).sentences for document, question in unsaid)
        print(f"  {model}: silent on {silent}")
    everyday([each for labelled in sets for each in labelled[:EVERYDAY_DOCUMENTS]], arguments.models)


if __name__ == "__main__":
    main()
