"""Tiny contracts, and shortcuts to a bid and its figures."""

from reqcore.model.bids import Channel
from reqcore.model.pricing import rounded
from reqcore.read.sources import Source
from reqcore.usecases import uploads
from reqcore.usecases.desk import Desk

CONTRACT = b"""HARBOUR WORKS CONTRACT

1 REPORTS

1.1 The Contractor shall submit a daily construction report to the Engineer each working day.

1.2 The Contractor shall submit a monthly progress report to the Engineer.

1.3 The Contractor shall submit a weekly safety report to the Engineer.

1.4 The Contractor shall submit the monthly progress report by the fifth day of each month.

2 THE SITE

2.1 A colony of herons nests beside the eastern quay.

2.2 The Employer owns the breakwater and the land behind it.
"""
ADDENDUM = b"""ADDENDUM NO. 1

1. Clause 1.3 is deleted.

2. The Contractor shall submit a weekly environmental monitoring report to the Engineer.
"""
VOLUME_TWO = b"""VOLUME 2: SPECIFICATION

7.1 The Contractor shall submit a quarterly quality audit report to the Engineer.
"""


def desk_of(store, person):
    return Desk(store, Channel(person.channel.team, person.channel.id), person.user)


def stored_bid(store, person, folder, name="harbour.txt", text=CONTRACT):
    """A bid with a thread, made without Slack and so without drawing its chart."""
    path = folder / "contract"
    path.write_bytes(text)
    parent = person.say("The tender", deliver=False)
    outcome = uploads.receive(desk_of(store, person), [Source(name, path)], parent["ts"])
    return outcome.analysis.bid, parent


def row_named(analysis, word):
    [row] = [row for row in analysis.deliverables if word in row.name.lower()]
    return row


def cost(analysis, percent):
    return f"{analysis.estimate.currency} {rounded(analysis.estimate.cost.percentile(percent)):,}"
