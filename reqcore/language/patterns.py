"""Regular expressions that are quick on the many texts that they do not match."""

import re
from collections.abc import Iterator
from functools import cached_property


class Cued:
    """A pattern that is tried only on a text with one of its cues, and compiled only then.

    Python tries a pattern that ignores case at every letter, but finds a plain string at once.
    `cues` are such strings, in lower case and joined by "|". Every match must hold one.
    """

    def __init__(self, cues: str, source: str, flags: re.RegexFlag = re.I) -> None:
        self._cues, self._source, self._flags = cues.split("|"), source, flags

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(self._source, self._flags)

    def is_cued(self, text: str) -> bool:
        return any(map(text.lower().__contains__, self._cues))

    def search(self, text: str) -> re.Match[str] | None:
        return self.pattern.search(text) if self.is_cued(text) else None

    def finditer(self, text: str) -> Iterator[re.Match[str]]:
        return self.pattern.finditer(text) if self.is_cued(text) else iter(())
