"""Finds the reporting duties in a construction contract and prices them."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from reqcore.api import analyze, award, export, price_register, summary, what_if
    from reqcore.model.bids import Analysis
    from reqcore.model.errors import ReqcostError

__all__ = [
    "Analysis",
    "ReqcostError",
    "analyze",
    "award",
    "export",
    "price_register",
    "summary",
    "what_if",
]

_HOMES = {"Analysis": "reqcore.model.bids", "ReqcostError": "reqcore.model.errors"}


def __getattr__(name: str) -> object:
    """Load a name on its first use, since every reading worker imports this package too."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES.get(name, "reqcore.api")), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
