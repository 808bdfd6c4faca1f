"""The trained models that score statements, and the files that they ship in."""

from functools import cache
from pathlib import Path

SHIPPED = Path(__file__).with_name("shipped")


@cache
def model_name() -> str:
    return (SHIPPED / "name.txt").read_text("utf-8").strip()
