"""The answer to a request that fits several bids."""

from collections.abc import Sequence
from dataclasses import replace

from bot.task import Task
from bot.ui.answers import laid_out
from bot.ui.blocks import Block, button, notice
from bot.words.vocabulary import REVISION
from reqcore.inputs.percentiles import BASICS, split_percentiles
from reqcore.render import bids as content
from reqcore.usecases import bids
from reqcore.usecases.desk import SeveralBidsError

MOST_BIDS = 8
MOST_CARRIED = 600  # characters of a request that each of so many buttons can repeat


def ask_which(task: Task, several: SeveralBidsError, changes: bool) -> None:
    """Each bid's figure, with a button that asks the same of it."""
    request = task.request
    if len(str(request.args)) > MOST_CARRIED:
        raise several
    if request.view:  # a modal can hold no button
        task.reply(notice("Several bids are live. Choose one in the channel."))
        task.request = replace(request, view="")
    is_figure = request.action == "percentile" and not REVISION.search(request.args["text"])
    asked = split_percentiles(request.args["text"])[0] if is_figure else ()
    analyses = [bids.show(task.desk, bid.id) for bid in several.bids[:MOST_BIDS]]
    answer = content.side_by_side(analyses, asked or BASICS, len(several.bids))
    if not is_figure:
        answer = replace(answer, headline="Which bid?" + " Nothing has changed yet." * changes)

    def offers(bid: str) -> Sequence[Block]:
        return [
            button(
                "More" if is_figure else "This one", request.action, **request.args | {"bid": bid}
            )
        ]

    task.reply(laid_out(answer, offers=offers))
