"""Copy a finished run into the package, without its checkpoints and with its corpora's terms in the card.

python scripts/ship_model.py runs/fast
"""

import re
import shutil
import sys
from pathlib import Path

from nestsum.model.folder import CARD, MANIFEST, SHIPPED, read_manifest
from nestsum.render.templating import fill

TERMS = {
    "papers": "Biomedical and life-science papers. CC BY, CC0 or public domain, per record",
    "cs-papers": "NeurIPS, ACL and arXiv papers. Licence per record, mostly unstated",
    "short-papers": "Short biomedical papers. CC BY or unstated, per record",
    "wiki": "English Wikipedia articles, by Wikipedia's contributors. CC BY-SA",
    "cnn": "CNN stories. The publisher's copyright",
    "dailymail": "Daily Mail stories. The publisher's copyright",
    "short-papers-2": "More short biomedical papers. CC BY or unstated, per record",
    "proposals": "Ethereum, Kubernetes and Rust design proposals. CC0, Apache-2.0 or MIT",
    "judgments": "UK and Indian Supreme Court judgments (Shukla et al., 2022). No licence stated in our copy",
    "meetings": "QMSum. MIT; the transcripts are CC BY",
    "meeting-extracts": "AMI meetings, with the sentences that AMI's annotators marked. CC BY",
    "meetings-zh": "VCSum. MIT",
    "blogs": "18F's and Chrome's developer blogs. CC0 or CC BY-SA",
    "stories": "SQuALITY. Summaries CC BY; stories from Project Gutenberg",
    "wiki-de": "German Wikipedia articles, by Wikipedia's contributors. CC BY-SA",
    "wiki-ja": "Japanese Wikipedia articles, by Wikipedia's contributors. CC BY-SA",
    "wiki-ko": "Korean Wikipedia articles, by Wikipedia's contributors. CC BY-SA",
    "news-fr": "OrangeSum. The publisher's copyright",
    "papers-ru": "Russian papers. No licence stated",
    "abstract-roles": "Trial abstracts under their authors' headings, and CSAbstruct, labelled by its crowd "
    "workers. Apache-2.0, CC BY or unstated, per record",
    "limitation-sentences": "Labelled by Kilicoglu et al. MIT; the text is from PubMed Central",
    "trial-limitations": "Labelled by Lan et al. No licence stated; the text is from PubMed Central",
    "materials-roles": "MuLMS-AZ, labelled by its experts. CC BY-SA; the text is CC BY",
    "nlp-contributions": "NLPContributionGraph, labelled by its experts. No licence stated",
    "trial-evidence": "Evidence Inference, labelled by doctors. MIT; the text is CC BY or public domain",
    "pubmed": "A sample of the PubMed benchmark of Cohan et al. (2018). No licence stated",
    "arxiv": "A sample of the arXiv benchmark of Cohan et al. (2018). No licence stated",
}


def corpora_of(run: Path) -> list[str]:
    """Those in the run's card, and in those of the runs that it started from."""
    corpora = re.findall(r"^\| ([a-z2-]+)-train", (run / CARD).read_text("utf-8"), re.MULTILINE)
    config = read_manifest(run).config
    earlier = filter(None, (config.coverage and config.coverage.start_from, config.initial_weights))
    return corpora + [
        corpus for other in earlier if Path(other).is_dir() for corpus in corpora_of(Path(other))
    ]


def ship(run: Path) -> None:
    manifest = read_manifest(run)
    licences = fill("training/templates/licences.md", terms={name: TERMS[name] for name in corpora_of(run)})
    target = SHIPPED / manifest.config.name
    shutil.rmtree(target, ignore_errors=True)
    target.mkdir(parents=True)
    for file in (MANIFEST, *manifest.files):
        shutil.copyfile(run / file, target / file)
    (target / CARD).write_text(f"{(run / CARD).read_text('utf-8')}\n{licences}\n", "utf-8")


if __name__ == "__main__":
    ship(Path(sys.argv[1]))
