"""The minutes that the team has recorded, which later prices draw on."""

from collections import Counter
from dataclasses import dataclass

from reqcore.read.files import Source
from reqcore.store import channels
from reqcore.usecases.analyze import table_bytes
from reqcore.usecases.desk import Desk


@dataclass(frozen=True, slots=True)
class Imported:
    records: int
    new: int  # the others were already in the channel's history
    reports: tuple[str, ...]


def import_actuals(desk: Desk, file: Source, replacing: bool = False) -> Imported:
    """Add recorded minutes to the channel's history.

    A log that has grown is sent again whole, so records that are already held count once.
    """
    from reqcore.inputs.actuals import read_actuals

    sent = read_actuals(table_bytes(file), file.name)
    with desk.store.writing():
        held = () if replacing else channels.load_actuals(desk.store, desk.channel)
        new = list((Counter(sent) - Counter(held)).elements())
        channels.save_actuals(desk.store, desk.channel, (*held, *new))
    return Imported(len(sent), len(new), tuple(dict.fromkeys(it.name for it in sent)))


def forget_actuals(desk: Desk) -> int:
    """Empty the channel's history. Bids that were priced with it stay as they are."""
    with desk.store.writing():
        held = channels.load_actuals(desk.store, desk.channel)
        channels.save_actuals(desk.store, desk.channel, ())
    desk.store.scrub()
    return len(held)
