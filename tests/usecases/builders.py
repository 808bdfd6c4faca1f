"""A tiny contract whose duties any classifier finds, and shortcuts to its rows."""

import tempfile
from pathlib import Path

from reqcore.read.sources import Source
from reqcore.usecases import bids, uploads

CONTRACT = """QUAY WALL CONTRACT

1 REPORTS

1.1 The Contractor shall submit a daily construction report to the Engineer each working day.

1.2 The Contractor shall submit a monthly progress report to the Engineer.

1.3 The Contractor shall submit a weekly safety report to the Engineer.

1.4 The Contractor shall submit a monthly waste diversion report to the Engineer.

1.5 The Contractor shall submit the monthly progress report by the fifth day of each month.

2 THE SITE

2.1 A colony of cormorants nests beside the eastern quay every spring.

2.2 The Employer owns the breakwater and the land behind it.
"""
VOLUME = """VOLUME 2

7.1 The Contractor shall submit a quarterly quality audit report to the Engineer.
"""


def file(desk, name, content):
    """Each file gets a folder of its own, beside the store."""
    path = Path(tempfile.mkdtemp(dir=desk.store.path.parent)) / "upload"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return Source(name, path)


def send(desk, name="quay wall.txt", text=CONTRACT, **options):
    return uploads.receive(desk, [file(desk, name, text)], **options)


def addendum(desk, *items, number=1):
    text = "\n\n".join((f"ADDENDUM NO. {number}", *items))
    return send(desk, f"addendum {number}.txt", text, bid="")


def rows(analysis, word):
    return [row for row in analysis.deliverables if word in row.name.lower()]


def row(desk, word):
    [found] = rows(bids.show(desk), word)
    return found
