from dataclasses import replace

from reqcore.extract.extraction import extract
from reqcore.model.documents import Document, Form, Statement
from reqcore.register.merge import merge


def document(*statements, name="contract.txt"):
    """A document with a paragraph and a clause for each statement; plain strings will do."""
    made = (Statement(each) if isinstance(each, str) else each for each in statements)
    numbered = (
        replace(each, paragraph=at, clause=each.clause or f"{at + 1}.1")
        for at, each in enumerate(made)
    )
    return Document(name, f"hash of {name}", tuple(numbered))


def listed(stem, *items, **context):
    return [
        Statement(stem, **context),
        *(Statement(item, stems=(stem,), form=Form.ITEM, **context) for item in items),
    ]


def register(*documents):
    extractions = [extract(each) for each in documents]
    findings = [finding for each in extractions for finding in each.findings]
    return merge(findings, [period for each in extractions for period in each.periods])
