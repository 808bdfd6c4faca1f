"""A bid's statements and findings, kept so that nothing is read or classified twice."""

import zlib
from collections.abc import Iterable

import msgspec
from msgspec.json import decode

from reqcore.model.bids import BidDocument
from reqcore.model.documents import Document
from reqcore.model.duties import Extraction
from reqcore.store.database import Store, encode


class EncodedDocuments:
    """Documents and extractions as the store holds them, encoded before the lock is taken."""

    def __init__(self, documents: Iterable[Document], extractions: Iterable[Extraction]) -> None:
        # Statements repeat their headings, so the quickest compression shrinks them tenfold.
        self.documents = [(it.hash, zlib.compress(msgspec.json.encode(it), 1)) for it in documents]
        self.extractions = [(it.hash, it.model, encode(it)) for it in extractions]


def save(store: Store, bid: str, rows: EncodedDocuments) -> None:
    with store.writing() as db:
        for row in rows.documents:
            db.execute("INSERT OR REPLACE INTO documents VALUES (?, ?, ?)", (bid, *row))
        for found in rows.extractions:
            db.execute("INSERT OR REPLACE INTO extractions VALUES (?, ?, ?, ?)", (bid, *found))


def load_document(store: Store, bid: str, digest: str) -> Document:
    (packed,) = store.db.execute(
        "SELECT document FROM documents WHERE bid = ? AND hash = ?", [bid, digest]
    ).fetchone()
    return decode(zlib.decompress(packed), type=Document)


def load_extraction(store: Store, bid: str, document: BidDocument) -> Extraction:
    (extraction,) = store.db.execute(
        "SELECT extraction FROM extractions WHERE (bid, hash, model) = (?, ?, ?)",
        [bid, document.hash, document.model],
    ).fetchone()
    return decode(extraction, type=Extraction)
