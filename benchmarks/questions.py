"""Evidence kept against words kept, and time, for a question and ten retrieved chunks of 200 words.

    pip install --group benchmarks && pip install ".[train]"
    python benchmarks/questions.py ../shared/labels/questions-wiki-val.jsonl.xz

The chunks are the one with the evidence and the nine others of its document that BM25 ranks first, as a
retriever would. Every system starts from the chunks' text, with nothing cached and one thread, and keeps
its best sentences that fit the budget. The peers split with nestsum's splitter. They all take turns on
each question, and the times are CPU times.
"""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from paraphrases import bm25_scores
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from nestsum import Summarizer
from nestsum.reading.assembly.splitting import split_units
from nestsum.selection import recent
from nestsum.training.questions.labelled import read_labelled

CROSS_ENCODER = "cross-encoder/ms-marco-MiniLM-L6-v2"
CHUNKS, CHUNK_WORDS = 10, 200
BUDGETS = (50, 100, 200)


def cross_encoder():
    tokenizer = AutoTokenizer.from_pretrained(CROSS_ENCODER)
    network = AutoModelForSequenceClassification.from_pretrained(CROSS_ENCODER).eval()

    @torch.inference_mode()
    def scores(query, texts):
        # Batches of like lengths, so that it pays little for padding.
        order, found = np.argsort([len(text) for text in texts]), np.empty(len(texts))
        for batch in np.array_split(order, -(-len(texts) // 16)):
            pairs = [(query, texts[place]) for place in batch]
            inputs = tokenizer(pairs, padding=True, truncation=True, return_tensors="pt")
            found[batch] = network(**inputs).logits[:, 0].numpy()
        return found

    return scores


def peer(scores):
    def ranked(query, chunks):
        texts = [chunk[start:end] for chunk in chunks for start, end in split_units(chunk)[0]]
        return [texts[place] for place in np.argsort(-scores(query, texts), kind="stable")], None

    return ranked


def ours(model):
    summarizer = Summarizer(model, threads=1)

    def ranked(query, chunks):
        recent.forget()
        summary = summarizer.merge(chunks, query=query)
        return [one.text for one in sorted(summary.all_sentences, key=lambda one: one.rank)], summary.text

    return ranked


def retrieved(path, most):
    """Questions, each with its chunks and the sentences that people marked."""
    asked = [
        (each.document, question)
        for each in read_labelled(path)
        if len(each.document.text.split()) >= CHUNKS * CHUNK_WORDS
        for question in each.questions
        if not question.is_paraphrase
    ]
    for document, question in asked[:: -(-len(asked) // most)]:
        texts = [sentence.text for sentence in document.sentences]
        owners = np.cumsum([len(text.split()) for text in texts]) // CHUNK_WORDS
        numbers = sorted(set(owners))
        chunks = [" ".join(texts[place] for place in np.flatnonzero(owners == number)) for number in numbers]
        scores = bm25_scores(question.text, chunks)
        scores[numbers.index(owners[min(question.evidence)])] = np.inf
        best = sorted(np.argsort(-scores)[:CHUNKS])
        yield question.text, [chunks[place] for place in best], [texts[place] for place in question.evidence]


def within(ranked, words):
    kept = []
    for text in ranked:
        if len(text.split()) <= words:
            kept.append(text)
            words -= len(text.split())
    return " ".join(kept)


def main():
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    options.add_argument("files", type=Path, nargs="+")
    options.add_argument("--questions", type=int, default=100, help="From each file (default: 100).")
    arguments = options.parse_args()
    torch.set_num_threads(1)
    systems = {
        "bm25s": peer(bm25_scores),
        "nestsum `fast`": ours("fast"),
        "nestsum `best`": ours("best"),
        "`ms-marco-MiniLM-L6-v2`": peer(cross_encoder()),
    }
    cases = [case for path in arguments.files for case in retrieved(path, arguments.questions)]
    for system in systems.values():
        system("A first call loads the weights.", cases[0][1][:1])
    seconds, held, own_words = defaultdict(list), defaultdict(list), defaultdict(list)
    for query, chunks, evidence in cases:
        for name, system in systems.items():
            start = time.process_time()
            ranked, own = system(query, chunks)
            seconds[name].append(time.process_time() - start)
            kept = [*(within(ranked, words) for words in BUDGETS), own or ""]
            held[name].append([any(sentence in text for sentence in evidence) for text in kept])
            if own is not None:
                own_words[name].append(len(own.split()))

    given = np.mean([len(" ".join(chunks).split()) for _, chunks, _ in cases])
    print(f"{len(cases)} questions, of {given:,.0f} words each. Evidence kept, in percent:\n")
    print(f"| System | {' | '.join(f'{words} words' for words in BUDGETS)} | No budget | Median time |")
    print("| --- " * (len(BUDGETS) + 3) + "|")
    for name in systems:
        *capped, own = (f"{share:.0f}" for share in 100 * np.mean(held[name], axis=0))
        own = f"{own}, in {np.mean(own_words[name]):.0f} words" if name in own_words else ""
        print(f"| {name} | {' | '.join(capped)} | {own} | {1000 * np.median(seconds[name]):,.0f} ms |")


if __name__ == "__main__":
    main()
