"""A scripted reader, which answers from the words of the statements that it is sent."""

import json

from reqcore.second_reader.endpoint import Endpoint

USUAL = {
    "daily construction report": {"type": "daily-report", "frequency": "daily"},
    "monthly progress report": {"type": "progress-report", "frequency": "monthly"},
    "weekly safety report": {"type": "safety-report", "frequency": "weekly"},
}
DEFAULTS = {"phase": "job", "condition": "none", "part_of": "none", "sure": True}


def lines(body):
    given = map(json.loads, body["messages"][1]["content"].splitlines())
    return [it for it in given if "id" in it]


def texts(body):
    return [it["text"] for it in lines(body) if "text" in it]


def ids(body, words):
    """Of the statements that have the words, and the settled rows of that type."""
    found = (it for it in lines(body) if words in (it.get("text") or it["settled"]["type"]))
    return [it["id"] for it in found]


def answer(body, rows):
    """`rows` gives each row's fields, by the words of its statements; `|` parts alternatives."""
    made = (
        {"statements": [at for it in words.split("|") for at in ids(body, it)], **DEFAULTS, **row}
        for words, row in rows.items()
    )
    return {"rows": [it for it in made if it["statements"]], "withdrawn": []}


def reading(rows=USUAL):
    return lambda body: answer(body, rows)


def endpoint_of(server, **options):
    return Endpoint(server.url, "heron-70b", **options)


def typed(analysis, type_id):
    return [row for row in analysis.deliverables if row.type == type_id]
