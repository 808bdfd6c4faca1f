"""Release 0.1 had no types. This gives them to the data in its stores and workbooks."""

from collections import Counter
from typing import Any

import msgspec

from reqcore.extract.name_type import type_of
from reqcore.language.frequency import period_in
from reqcore.model.duties import Kind


def with_types(data: Any) -> Any:
    """Decoded JSON in which each finding, row, recorded time and history has its name's type."""
    if isinstance(data, list):
        return list(map(with_types, data))
    if not isinstance(data, dict):
        return data
    if data.get("row") and (kind := data.get("edit", {}).get("kind")):  # a typed row's own kind
        data = data | {"row": data["row"] | {"kind": kind}}
    data = {key: with_types(value) for key, value in data.items()}
    if data.get("type") or not isinstance(data.get("name"), str):
        return data
    if data.get("findings"):
        alike = [it for it in data["findings"] if it["kind"] == data["kind"]] or data["findings"]
        data["type"] = Counter(it["type"] for it in alike).most_common(1)[0][0]
    elif "kind" in data and ("citation" in data or "findings" in data):
        data["type"] = type_of(data["name"], Kind(data["kind"]))
    elif "samples" in data or "job" in data:
        data["type"] = type_of(data["name"])
        data["period"] = msgspec.to_builtins(period_in(data["name"]))
    return data
