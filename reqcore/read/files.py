"""Reads the files of a tender into documents."""

import hashlib
from pathlib import Path

from reqcore.model.documents import Document
from reqcore.read.cut.statements import cut
from reqcore.read.language import is_foreign


def read_file(path: Path) -> Document:
    data = path.read_bytes()
    count = None
    if data.startswith(b"%PDF"):
        from pypdfium2 import PdfDocument

        from reqcore.read.layout.pages import page_blocks
        from reqcore.read.pages.pdf import read_text_layer

        pages = [read_text_layer(page, n) for n, page in enumerate(PdfDocument(data), 1)]
        pages = [
            p._replace(
                items=[]
                if is_foreign(" ".join(i.text for i in p.items))
                else [i for i in p.items if not is_foreign(i.text)]
            )
            for p in pages
        ]
        blocks, count = page_blocks(pages), len(pages)
    elif data.startswith(b"PK"):
        from reqcore.read.flowing.word import word_blocks

        blocks = word_blocks(path)
    else:
        from charset_normalizer import from_bytes

        from reqcore.read.flowing.html import markdown_blocks
        from reqcore.read.flowing.text import text_blocks

        text = str(from_bytes(data).best())
        blocks = markdown_blocks(text) if text.startswith("#") else text_blocks(text)
    return Document(path.name, hashlib.sha256(data).hexdigest(), cut(blocks), count)
