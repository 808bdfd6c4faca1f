"""An answer's content, laid out in Slack's blocks."""

from collections.abc import Callable, Sequence

from bot.ui.blocks import Block, Listing, Message, Part, buttons, context, message, section
from bot.ui.markup import Markup, blockquote, bold, fact, joined, person, plain
from reqcore.render.answer import Answer, Byline, Card, Line, Quote, Section
from reqcore.render.formatting import place

# The buttons of the item with this ref.
Offers = Callable[[str], Sequence[Block | None]]

QUOTED_IN_ALL = 4000  # characters of the contract in one message
MAX_QUOTE = 900


def no_offers(_: str) -> Sequence[Block]:
    return ()


def laid_out(
    answer: Answer, *after: Part, before: Sequence[Part] = (), offers: Offers = no_offers
) -> Message:
    """The bid's name comes first, so that nobody takes one bid's figure for another's."""
    quotes = sum(len(it.quotes) for it in answer.items if isinstance(it, Card))
    limit = min(MAX_QUOTE, QUOTED_IN_ALL // max(1, quotes))
    items: list[Part] = []
    for it in answer.items:
        items += card(it, offers, limit) if isinstance(it, Card) else [line(it, offers)]
    notes = [plain(note) for note in answer.notes if note]
    name = answer.byline.name if answer.byline else ""
    return message(
        ": ".join(filter(None, (name, answer.headline))),
        about(answer.byline) if answer.byline else None,
        *before,
        section(bold(answer.headline, 600)) if answer.headline else None,
        *map(listing, answer.sections),
        *items,
        section(*notes[:4]) if notes else None,
        *after,
    )


def about(byline: Byline) -> Block:
    return context(joined(bold(byline.name), plain(byline.source), by=" · "))


def listing(part: Section) -> Listing:
    return Listing(part.title, [fact(*each) for each in part.facts])


def card(item: Card, offers: Offers, limit: int) -> list[Part]:
    """A card that is only a quote takes one block, so that a page of them fits."""
    offered = [it for it in offers(item.ref) if it]
    quotes = [quotation(it, limit) for it in item.quotes]
    if not item.facts and len(offered) == len(quotes) == 1:
        return [section(bold(item.title), *quotes, beside=offered[0])]
    facts = Listing(item.title, [fact(*each) for each in item.facts])
    return [
        facts if item.facts else section(bold(item.title)),
        *map(section, quotes),
        buttons(*offered),
    ]


def quotation(quote: Quote, limit: int) -> Markup:
    where = plain(place(quote.citation), 150)
    return joined(blockquote(quote.citation.quote, limit), where, by="\n")


def line(item: Line, offers: Offers = no_offers) -> Block:
    cells = joined(person(item.author), *(plain(it, 100) for it in item.cells), by=" · ")
    title = bold(f"{item.ref} {item.title}", 250)
    return section(
        title,
        cells,
        *(plain(it, 200) for it in item.details),
        beside=next(iter(offers(item.ref)), None),
    )
