"""How often the language is identified: python benchmarks/languages.py CORPUS...

A record with no `language` counts as English. At most 200 records of each file are read.
"""

import json
import lzma
import sys
from collections import Counter
from itertools import islice

from nestsum.language.identification import identify
from nestsum.reading.records import document_from_record


def main(paths):
    counts = {"whole": Counter(), "three sentences": Counter(), "one sentence": Counter()}
    for path in paths:
        with lzma.open(path) as lines:
            for record in map(json.loads, islice(lines, 200)):
                texts = [sentence.text for sentence in document_from_record(record, "").sentences]
                middle, right = texts[len(texts) // 2 :], record.get("language", "en")
                for count, sample in zip(counts.values(), (texts, middle[:3], middle[:1]), strict=True):
                    count[{right: "right", "": "unsure"}.get(identify(sample), "wrong")] += 1
    for name, count in counts.items():
        print(f"{name}: {dict(count)}")


if __name__ == "__main__":
    main(sys.argv[1:])
