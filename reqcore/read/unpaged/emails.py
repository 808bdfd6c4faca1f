"""Emails, and web pages saved in one file (MHTML), which are made the same way."""

import re
from collections.abc import Iterator
from dataclasses import replace
from email import policy
from email.errors import CloseBoundaryNotFoundDefect
from email.message import MIMEPart
from email.parser import BytesParser
from typing import TYPE_CHECKING, Any

from reqcore.model.errors import UnreadableFileError
from reqcore.read import limits
from reqcore.read.blocks import Block, tidy
from reqcore.read.contents import Contents, Member, Membership, OpenFile, member_of, unread
from reqcore.read.formats import DAMAGED
from reqcore.read.unpaged.html import html_contents
from reqcore.read.unpaged.plain_text import text_blocks
from reqcore.tables.decoding import text_of

if TYPE_CHECKING:
    from oxmsg.storage import Storage

_QUOTED = re.compile(r"^(?:> ?)+", re.M)
_NO_DOCUMENTS = re.compile(r"\.(?:p7s|asc|vcf|ics)$", re.I)  # signatures, cards and invitations
_PICTURES = re.compile(r"\.(?:png|jpe?g|gif|bmp|emf|wmf)$", re.I)
_INNER_MESSAGE = "__substg1.0_3701000D"
_PROPERTIES = "__properties_version1.0"


def read_email(file: OpenFile) -> Contents:
    with file.path.open("rb") as data:
        message: Any = BytesParser(policy=policy.default).parse(data)
    if any(isinstance(it, CloseBoundaryNotFoundDefect) for it in message.defects):
        raise UnreadableFileError(DAMAGED)
    held = {str(it["Content-Location"]) for it in message.walk() if it["Content-Location"]}
    return _joined(str(message["Subject"] or ""), list(_parts(message, held)))


def _parts(part: MIMEPart, held: set[str], is_resource: bool = False) -> Iterator[Contents]:
    """`held` are the addresses of the pictures that a saved page has with it."""
    kind, name = part.get_content_type(), part.get_filename() or ""
    inner = list(part.iter_parts())
    if kind == "message/rfc822":
        data = part.get_content().as_bytes()
        yield _attachment(name or "message.eml", data)
    elif kind == "multipart/alternative":  # from the plainest to the richest
        shown = [it for it in inner if it.get_content_type() != "text/calendar"]
        yield from _parts(shown[-1], held) if shown else ()
    elif inner:
        for at, each in enumerate(inner):
            yield from _parts(each, held, kind == "multipart/related" and at > 0)
    elif isinstance(data := part.get_payload(decode=True), bytes):
        if kind in ("text/plain", "text/html") and not (
            name or part.is_attachment() or is_resource
        ):
            yield _body(text_of(data), kind == "text/html", held)
        elif kind.startswith("image/") or name or not is_resource:  # not a saved page's styles
            location = str(part["Content-Location"] or "").rpartition("/")[2]
            yield _attachment(name or location or f"attachment.{part.get_content_subtype()}", data)


def read_outlook_message(file: OpenFile) -> Contents:
    from olefile import OleFileIO
    from oxmsg.storage import Storage

    try:
        with OleFileIO(str(file.path)) as compound:
            storage = Storage.from_ole(compound)
    except OSError as fault:  # olefile's word for a broken file
        raise UnreadableFileError(DAMAGED) from fault
    return _outlook_message(storage, 0)


def _outlook_message(storage: "Storage", depth: int) -> Contents:
    from oxmsg import Message
    from oxmsg.domain import constants

    message = Message(storage)
    html = message.properties.binary_prop_value(constants.PID_HTML)
    parts = [_body(text_of(html) if html else message.body or "", bool(html), set())]
    has_rich_text = message.properties.binary_prop_value(constants.PID_RTF_COMPRESSED)
    if has_rich_text and not html and message.body is None:
        parts.append(Contents(unread=unread(1, "message", "it is in Outlook's rich text alone")))
    for attached, own in zip(message.attachments, storage.iter_attachment_storages(), strict=True):
        name = attached.file_name or attached.properties.str_prop_value(
            constants.PID_ATTACH_FILENAME
        )
        inner = _forwarded(own)
        if (data := attached.file_bytes) is not None:
            parts.append(_attachment(name or "attachment", data))
        elif inner and depth < limits.MAX_NESTING:
            parts.append(_outlook_message(inner, depth + 1))
        else:
            parts.append(Contents(unread=unread(1, "attachment", "it is a link or an object")))
    return _joined(message.subject, parts)


def _forwarded(attachment: "Storage") -> "Storage | None":
    """A message that is attached whole. Its properties' header is 8 bytes short of a file's."""
    for inner in attachment.storages:
        if inner.name == _INNER_MESSAGE and any(it.name == _PROPERTIES for it in inner.streams):
            streams = (
                replace(it, bytes_=bytes(8) + it.bytes_) if it.name == _PROPERTIES else it
                for it in inner.streams
            )
            return replace(inner, streams=tuple(streams))
    return None


def _body(text: str, is_html: bool, held: set[str]) -> Contents:
    return html_contents(text, held) if is_html else Contents(text_blocks(_QUOTED.sub("", text)))


def _attachment(name: str, data: bytes) -> Contents:
    name = tidy(name)
    role = Membership.PICTURE if _PICTURES.search(name) else Membership.FILE
    return Contents(members=[] if _NO_DOCUMENTS.search(name) else [member_of(name, data, role)])


def _joined(subject: str, parts: list[Contents]) -> Contents:
    blocks = [block for part in parts for block in part.blocks or ()]
    members: list[Member] = [member for part in parts for member in part.members]
    # The subject may be all that says that it is an addendum.
    title = [Block(tidy(subject), heading=1)] if blocks else []
    return Contents(title + blocks, None, members, [it for part in parts for it in part.unread])
