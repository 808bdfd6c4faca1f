"""Searching the contract for what was missed."""

import re

from reqcore.model.documents import Form, cite
from reqcore.model.errors import InvalidInputError
from reqcore.model.review import Hit
from reqcore.usecases.desk import Desk, live_documents, load
from reqcore.usecases.statement_refs import statement_ref


def search_contract(desk: Desk, bid: str, words: str, limit: int = 20) -> list[Hit]:
    """Statements with every word, or its beginning; those with the very phrase come first."""
    terms = [re.escape(it) for it in re.findall(r"\w+(?:\.\w+)*", words)]
    if not terms:
        raise InvalidInputError("Give some words to search for, such as: daily report.")
    patterns = [re.compile(rf"(?<!\w){term}", re.IGNORECASE) for term in terms]
    phrase = re.compile(r"\W+".join(terms), re.IGNORECASE)
    record = load(desk, bid)
    ranked = []
    for document in live_documents(desk, record):
        for index, it in enumerate(document.statements):
            text = f"{it.clause} {it.text}"
            if any(pattern.search(text) for pattern in patterns):
                context = " ".join((text, *it.stems, *it.headings[-1:]))
                if all(pattern.search(context) for pattern in patterns):
                    rank = it.form is Form.HEADING, not phrase.search(text)
                    ranked.append((rank, cite(document, index)))
    rows = {it.citation: row.id for row in record.analysis.deliverables for it in row.findings}
    best = sorted(ranked, key=lambda hit: hit[0])[:limit]
    return [Hit(statement_ref(citation), citation, rows.get(citation, "")) for _, citation in best]
