"""The trained models that score statements, and the files that they ship in."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

SHIPPED = Path(__file__).with_name("shipped")


@cache
def model_name() -> str:
    return (SHIPPED / "name.txt").read_text("utf-8").strip()


def check_features(path: Path, saved: Sequence[str], wanted: Sequence[str]) -> None:
    """Weights for features that the code no longer gives would be wrong without a sign."""
    if list(saved) != list(wanted):
        differing = ", ".join(sorted({*saved} ^ {*wanted})) or "their order"
        raise RuntimeError(f"{path.name} was trained on other features ({differing}): retrain it.")
