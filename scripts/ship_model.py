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
    "pubmed": "A sample of the PubMed benchmark of Cohan et al. (2018). No licence stated",
    "arxiv": "A sample of the arXiv benchmark of Cohan et al. (2018). No licence stated",
}


def corpora_of(run: Path) -> list[str]:
    """Those in the run's card, and in that of the run it started from."""
    corpora = re.findall(r"^\| ([a-z-]+)-train", (run / CARD).read_text("utf-8"), re.MULTILINE)
    coverage = read_manifest(run).config.coverage
    return corpora + (corpora_of(Path(coverage.start_from)) if coverage and coverage.start_from else [])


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
