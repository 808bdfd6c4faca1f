"""Word's automatic numbering, which a file holds as rules and not as text."""

import re
from dataclasses import dataclass, replace

from lxml.etree import _Element as Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_LEVELS = 9
_TWIPS = 20  # in a point
_NUMERALS = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc")),
    *((50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)


def value(parent: Element | None, *path: str) -> str | None:
    """The `w:val` of the element at `path`: "" if it has none, None if there is no element."""
    found = None if parent is None else parent.find("/".join(W + name for name in path))
    return None if found is None else found.get(W + "val", "")


def whole(text: str | None, default: int) -> int:
    return int(text[:6]) if text and text.isdecimal() else default


def indent_of(properties: Element | None, default: float | None = None) -> float | None:
    """Where a paragraph's first line starts, in points."""
    found = None if properties is None else properties.find(W + "ind")
    left = None if found is None else found.get(W + "left") or found.get(W + "start")
    if found is None or left is None:
        return default
    first = whole(found.get(W + "firstLine"), 0) - whole(found.get(W + "hanging"), 0)
    return (whole(left, 0) + first) / _TWIPS


def counter_text(count: int, form: str) -> str:
    text = f"{count:02}" if form == "decimalZero" else str(count)
    if form.endswith("Letter") and count > 0:
        text = chr(ord("a") + (count - 1) % 26) * min((count + 25) // 26, 4)
    elif form.endswith("Roman") and count > 0:
        text = ""
        for worth, numeral in _NUMERALS:
            times, count = divmod(count, worth)
            text += numeral * times
    return text.upper() if form.startswith("upper") else text


@dataclass(frozen=True, slots=True)
class _ListLevel:
    start: int = 1
    form: str = "decimal"
    pattern: str = ""  # such as "%1.%2"
    legal: bool = False  # outer levels show as Arabic numerals
    style: str | None = None
    indent: float | None = None
    restarted_by: int = _LEVELS  # this many of the outermost levels start its count again


def _rules(parent: Element) -> dict[int, _ListLevel]:
    return {
        whole(level.get(W + "ilvl"), 0): _ListLevel(
            whole(value(level, "start"), 0),
            value(level, "numFmt") or "decimal",
            value(level, "lvlText") or "",
            value(level, "isLgl") not in (None, "0", "false"),
            value(level, "pStyle"),
            indent_of(level.find(W + "pPr")),
            whole(value(level, "lvlRestart"), _LEVELS),
        )
        for level in parent.iter(W + "lvl")
    }


class Numbering:
    """Counts the numbered paragraphs of one document, in order."""

    def __init__(self, root: Element | None) -> None:
        self._lists: dict[str, tuple[str, dict[int, _ListLevel]]] = {}
        self._restarts: dict[str, set[int]] = {}
        self._counts: dict[str, dict[int, int]] = {}  # lists with one definition count together
        if root is not None:
            self._load(root)

    def _load(self, root: Element) -> None:
        abstracts = {it.get(W + "abstractNumId", ""): it for it in root.findall(W + "abstractNum")}
        by_style = {value(it, "styleLink"): key for key, it in abstracts.items()}
        for instance in root.findall(W + "num"):
            name, key = instance.get(W + "numId", ""), value(instance, "abstractNumId") or ""
            if link := value(abstracts.get(key), "numStyleLink"):
                key = by_style.get(link, key)
            rules = (_rules(abstracts[key]) if key in abstracts else {}) | _rules(instance)
            for override in instance.findall(W + "lvlOverride"):
                level, start = whole(override.get(W + "ilvl"), 0), value(override, "startOverride")
                if start and level in rules:
                    rules[level] = replace(rules[level], start=whole(start, 1))
                    self._restarts.setdefault(name, set()).add(level)
            self._lists[name] = key, rules

    def next_label(
        self, name: str, level: int | None, style: str | None
    ) -> tuple[str, float | None]:
        """The number or bullet of the next paragraph in list `name`, and its indent."""
        key, rules = self._lists.get(name, ("", {}))
        if level is None:
            level = next((n for n, rule in rules.items() if style and rule.style == style), 0)
        if level not in rules:
            return "", None
        rule, counts = rules[level], self._counts.setdefault(key, {})
        if level in self._restarts.get(name, ()):
            self._restarts[name].remove(level)
            counts.pop(level, None)
        counts[level] = counts.get(level, rule.start - 1) + 1
        for outer in range(level):
            counts.setdefault(outer, rules.get(outer, _ListLevel()).start)
        for inner in range(level + 1, _LEVELS):
            if level < rules.get(inner, _ListLevel()).restarted_by:
                counts.pop(inner, None)
        if rule.form == "bullet":
            return "•◦▪"[level % 3], rule.indent

        def counter(found: re.Match[str]) -> str:
            at = int(found[1]) - 1
            form = rules.get(at, _ListLevel()).form
            form = "decimal" if rule.legal and form != "decimalZero" else form
            return "" if form == "none" else counter_text(counts.get(at, 1), form)

        label = re.sub(r"%([1-9])", counter, rule.pattern).strip()
        return label + "." if label.isalnum() else label, rule.indent
