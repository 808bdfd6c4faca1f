"""Time bars and penalties found in contracts that the model never saw.

    python -m benchmarks.sanctions CORPUS

CORPUS is the folder of training contracts, of which sanctions.toml labels some.
"""

import sys
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from reqcore.extract.risk.sanctions import sanctions
from reqcore.learn.training.sanctions import Marked, marked
from reqcore.read.files import read_file

LABELS = Path(__file__).with_suffix(".toml")


def score(labelled: Marked) -> Counter[str]:
    statements = labelled.document.statements
    found = set(sanctions(statements))
    right = set[int]().union(*labelled.bars, *labelled.penalties)
    unsure = set[int]().union(*labelled.unsure) - right
    return Counter(
        {
            "bars": len(labelled.bars),
            "bars found": sum(not found.isdisjoint(it) for it in labelled.bars),
            "penalties": len(labelled.penalties),
            "penalties found": sum(not found.isdisjoint(it) for it in labelled.penalties),
            "right": len(found & right),
            "unsure": len(found & unsure),
            "wrong": len(found - right - unsure),
        }
    )


def report(scores: Mapping[str, Counter[str]]) -> Iterator[str]:
    total = sum(scores.values(), Counter[str]())
    for name, it in (*scores.items(), ("All", total)):
        yield (
            f"{name}: {it['bars found']} of {it['bars']} time bars, {it['penalties found']} of"
            f" {it['penalties']} penalties, {it['wrong']} wrong, {it['unsure']} arguable"
        )
    recall = (total["bars found"] + total["penalties found"]) / (total["bars"] + total["penalties"])
    right, wrong = total["right"], total["wrong"]
    yield (
        f"Recall {recall:.0%} at precision {right / (right + wrong):.0%}, or"
        f" {right / (right + wrong + total['unsure']):.0%} if the arguable count as wrong"
    )


def main(corpus: Path) -> None:
    names = tomllib.loads(LABELS.read_text("utf-8"))
    documents = [read_file(path) for path in sorted(corpus.iterdir()) if path.stem in names]
    scores = {it.document.name: score(it) for it in marked(documents, corpus, LABELS)}
    print("\n".join(report(scores)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
