"""The ZIP package that a Word file or a workbook is: its parts, and how they refer to others."""

import posixpath
from collections.abc import Iterable, Iterator
from typing import NamedTuple, cast
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree
from lxml.etree import _Element as Element

from reqcore.model.documents import UnreadPart
from reqcore.read.contents import Member, Membership, linked_pictures, unread
from reqcore.read.unpaged.archives import zip_member

_STRICT = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
_USUAL = b"http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_ROLES = {"image": Membership.PICTURE, "aFChunk": Membership.FILE, "package": Membership.OBJECT}
_ROLES["oleObject"] = Membership.OBJECT
_CHUNK = 2**20  # bytes


class Link(NamedTuple):
    kind: str  # the last word of the relationship's type, such as "styles"
    target: str  # the name of a part; empty for something outside the package


class Package:
    """python-docx's own would load every picture, and refuse a file with one broken link."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._parts = {unquote(info.filename).lower(): info for info in archive.infolist()}

    def links(self, part: str = "") -> dict[str, Link]:
        """By their ids. With no part, those of the package."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        links = {}
        for link in self.parse(listing) if listing in self._parts else ():
            target = posixpath.join("/", folder, unquote(link.get("Target", "")))
            target = posixpath.normpath(target).lstrip("/").lower()
            is_inside = link.get("TargetMode") != "External" and target in self._parts
            kind = link.get("Type", "").rpartition("/")[2]
            links[link.get("Id", "")] = Link(kind, target if is_inside else "")
        return links

    def linked(self, part: str, *kinds: str) -> list[str]:
        return [it.target for it in self.links(part).values() if it.kind in kinds and it.target]

    def parse(self, part: str) -> Element:
        xml = self._archive.read(self._parts[part]).replace(_STRICT, _USUAL)
        return etree.fromstring(xml, etree.XMLParser(resolve_entities=False))

    def stream(self, part: str, tags: Iterable[str]) -> Iterator[Element]:
        """Each element with one of the tags, as it ends. A whole tree is 15 times its file."""
        parser = etree.XMLPullParser(tag=list(tags), resolve_entities=False)
        with self._archive.open(self._parts[part]) as file:
            while chunk := file.read(_CHUNK):
                parser.feed(chunk.replace(_STRICT, _USUAL))
                yield from (cast(Element, element) for _, element in parser.read_events())
        parser.close()

    def embedded(self, links: Iterable[Link]) -> tuple[list[Member], tuple[UnreadPart, ...]]:
        """The pictures and files that the links lead to, and a count of what cannot be had."""
        links = list(links)
        members = [
            zip_member(self._archive, info, posixpath.basename(info.filename), _ROLES[link.kind])
            for link in dict.fromkeys(links)
            if link.kind in _ROLES and (info := self._parts.get(link.target))
        ]
        outside = [link.kind for link in links if link.kind in _ROLES and not link.target]
        charts = sum(link.kind in ("chart", "diagramData") for link in links)
        return members, (
            *linked_pictures(outside.count("image")),
            *unread(len(outside) - outside.count("image"), "object", "only a link to it is there"),
            *unread(charts, "chart", "charts and diagrams are not read"),
        )
