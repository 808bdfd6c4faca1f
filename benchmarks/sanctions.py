"""Time bars and penalties found in contracts that the model never saw.

    python -m benchmarks.sanctions CORPUS

CORPUS is the folder of training contracts, of which sanctions.toml labels some.
"""

import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from reqcore.extract.risk.sanctions import sanctions
from reqcore.learn.training.sanctions import Marked, marked

LABELS = Path(__file__).with_suffix(".toml")


def score(labelled: Marked) -> Counter[str]:
    statements = labelled.document.statements
    found = set(sanctions(statements))
    right = set[int]().union(*labelled.bars, *labelled.penalties)
    return Counter(
        {
            "bars": len(labelled.bars),
            "bars found": sum(not found.isdisjoint(it) for it in labelled.bars),
            "penalties": len(labelled.penalties),
            "penalties found": sum(not found.isdisjoint(it) for it in labelled.penalties),
            "right": len(found & right),
            "wrong": len(found - right),
        }
    )


def report(scores: Mapping[str, Counter[str]]) -> Iterator[str]:
    total = sum(scores.values(), Counter[str]())
    for name, it in (*scores.items(), ("All", total)):
        yield (
            f"{name}: {it['bars found']} of {it['bars']} time bars, {it['penalties found']} of"
            f" {it['penalties']} penalties, {it['wrong']} wrong"
        )
    recall = (total["bars found"] + total["penalties found"]) / (total["bars"] + total["penalties"])
    precision = total["right"] / (total["right"] + total["wrong"])
    yield f"Recall {recall:.0%} at precision {precision:.0%}"


def main(corpus: Path) -> None:
    scores = {it.document.name: score(it) for it in marked(corpus, LABELS)}
    print("\n".join(report(scores)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
