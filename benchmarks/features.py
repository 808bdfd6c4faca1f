"""Each feature through the library, the command line and Slack, on three sizes of tender.

The library and the bot have their imports and their model loaded, and the command line is timed
from process start. Each has a store of its own, and all make the same changes in it.
"""

import subprocess
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from tempfile import mkdtemp

import openpyxl

import reqcore
from benchmarks.bot import PATIENCE, answered, newcomer
from benchmarks.inputs import EXAMPLE, LETTER_PAGES, USUAL, excerpt, page_count, tenfold
from benchmarks.measuring import REQCOST, Line, seconds
from reqcore.model.bids import Analysis, Channel
from reqcore.render.award import calendar, due
from reqcore.render.budget import report
from reqcore.render.exports import AWARD_NAMES, NOTICES, SUBMITTAL_LOG
from reqcore.store.database import Store
from reqcore.tracking.outstanding import WEEK
from reqcore.usecases import (
    assumptions,
    award,
    bids,
    checklist,
    corrections,
    done,
    learning,
    learning_questions,
    registers,
    review,
    second_reader,
    uploads,
    whatif,
)
from reqcore.usecases.analyze import source, sources
from reqcore.usecases.compare import compare_list
from reqcore.usecases.desk import LOCAL, Desk, channel_named
from reqcore.usecases.search import search_contract
from reqcore.usecases.undo import undo
from reqcore.workbook.layout import REGISTER_SHEET
from tests.bot.contracts import desk_of
from tests.bot.fake.people import seen
from tests.bot.fake.server import FakeSlack
from tests.bot.rig import Bot, bot_environment
from tests.second_reader.builders import DEFAULTS, endpoint_of, lines, reading
from tests.second_reader.server import FakeEndpoint

ADDENDUM = (
    "ADDENDUM NO. 9\n\nThe Contractor shall submit a weekly vibration report to the Engineer."
)
TEAM_LIST = "name\n" + "".join(
    f"{often} {subject} report\n"
    for often in ("Daily", "Weekly", "Monthly")
    for subject in ("progress", "safety", "quality", "cost", "labour", "waste", "dust", "traffic")
)

Act = Callable[[], object]


@dataclass(frozen=True, slots=True)
class Feature:
    name: str  # empty for a step that only prepares the next
    library: Act | None
    words: Sequence[str | Path]  # for the command line; none where it lacks the feature
    slack: Act | str | None = ""  # by default, the same words


class Life:
    """One bid in the three places, from upload to deletion."""

    def __init__(self, files: Sequence[Path], work: Path, bot: Bot, reader: FakeEndpoint) -> None:
        self.files, self.work, self.bot, self.reader = files, work, bot, reader
        self.person, self.thread = newcomer(bot.slack), {}
        self.desk = Desk(Store(work / "library.db"), Channel("", "benchmark"), "benchmark")
        typed = Desk(Store(work / "command.db"), channel_named(LOCAL), "")
        self.desks = self.desk, typed, desk_of(Store(bot.path), self.person)
        self.environment = bot_environment(bot.slack, typed.store.path, **reader.environment)

    def timings(self) -> dict[str, list[float | None]]:
        timings = {}
        for feature in self.features():
            typed = partial(self.type, *feature.words) if feature.words else None
            asked = feature.slack
            if isinstance(asked, str):
                asked = partial(self.ask, asked or " ".join(map(str, feature.words)))
            timings[feature.name] = [
                act and seconds(act) for act in (feature.library, typed, asked)
            ]
            self.bot.settle()
            # A refusal would be timed as if it were an answer.
            states = [[bid.revision for bid, _ in bids.listing(it)] for it in self.desks]
            assert states[0] == states[1] == states[2], (feature, states)
        return timings

    def type(self, *words: str | Path) -> None:
        ended = subprocess.run([REQCOST, *words], capture_output=True, env=self.environment)
        assert not (ended.returncode and ended.stderr), ended  # an update may end unadopted

    def ask(self, text: str) -> dict:
        answer = self.person.command(text)
        assert not any(it in seen(answer) for it in ("went wrong", "not understand")), text
        return answer

    def click(self, text: str, label: str) -> Act:
        return partial(self.person.click, self.ask(text), label)

    def post(self, *files: Path) -> None:
        posted = {it.name: it.read_bytes() for it in files}
        self.thread = answered(self.person, posted, self.thread)

    def features(self) -> Iterator[Feature]:
        """Each is run before the next is made."""
        desk, files, out = self.desk, self.files, self.work / "out"
        yield self.switch("off")
        yield Feature(
            "Analyse and write the four files",
            lambda: reqcore.export(reqcore.analyze(*files), out),
            ["analyze", *files, "--out", out],
            None,
        )
        start = partial(uploads.receive, desk, sources(files))
        yield Feature("Start a bid", start, ["new", *files], partial(self.post, *files))
        self.rows = len(bids.show(desk).deliverables)
        yield Feature("Summary", lambda: reqcore.summary(bids.show(desk)), ["show"], "summary")
        yield Feature("Percentile", lambda: bids.show(desk).estimate.cost.percentile(90), ["P90"])
        yield Feature("A question in plain words", None, [], "does it need a daily report?")
        assume = partial(assumptions.assume, desk, "", "months 20")
        yield Feature("Set an assumption", assume, ["set", "months", "20"])
        yield from self.second_reading()
        yield from self.reviewing()
        yield from self.negotiating()
        yield Feature("Lock", partial(bids.lock, desk, ""), ["lock"])
        yield from self.after_award()
        name = bids.find(desk).name
        delete = partial(bids.delete, desk, name)
        yield Feature("Delete", delete, ["delete", name, "--yes"], self.click("delete", "Delete"))

    def switch(self, state: str) -> Feature:
        return Feature(
            "", partial(second_reader.switch, self.desk, state == "on"), ["reader", state]
        )

    def second_reading(self) -> Iterator[Feature]:
        def settled() -> None:
            before = len(self.person.files(self.thread))
            self.ask("reader ask")
            self.bot.slack.wait(lambda: len(self.person.files(self.thread)) > before, PATIENCE)

        self.reader.respond = partial(_agreeing, bids.show(self.desk))
        yield self.switch("on")
        consult = partial(second_reader.consult, self.desk, endpoint_of(self.reader), "")
        yield Feature("Second reader, less the model's time", consult, ["reader", "ask"], settled)
        yield Feature("", partial(undo, self.desk, "", 3), ["undo", "3"])
        yield self.switch("off")

    def reviewing(self) -> Iterator[Feature]:
        desk, form = self.desk, self.ask("check")
        checks = [checklist.Decision(it.type) for it in bids.show(desk).checklist]
        sign = partial(checklist.answer, desk, "", checks)
        yield Feature("Sign off", sign, ["check", "--accept"], partial(self.person.submit, form))
        yield Feature("Review", partial(review.queue, desk, ""), ["review"])
        yield Feature("Search", partial(search_contract, desk, "", "report"), ["search", "report"])
        first, second = (row.id for row in bids.show(desk).estimate.headline_rows[:2])
        yield Feature("Reject", partial(corrections.reject, desk, "", first), ["reject", first])
        yield Feature("Undo", partial(undo, desk, ""), ["undo"])
        merge = partial(corrections.merge, desk, "", [first, second])
        yield Feature("Merge", merge, ["merge", first, second])
        missed = next(hit.ref for hit in search_contract(desk, "", "the", 500) if not hit.row)
        add = partial(corrections.confirm, desk, "", missed)
        yield Feature("Add a missed duty", add, ["confirm", missed])
        questions = self.click("review", "Check uncertain statements")
        yield Feature(
            "`learn ask`", partial(learning_questions.ask, desk), ["learn", "ask"], questions
        )
        yield Feature(
            "`learn update`",
            partial(learning.update, desk),
            ["learn", "update"],
            self.click("learn", "Learn from review"),
        )
        ours, addendum = self.work / "ours.csv", self.work / "addendum.txt"
        ours.write_text(TEAM_LIST)
        compare = partial(compare_list, desk, "", source(ours))
        yield Feature("Compare with a list", compare, ["compare", ours], self.comparing(ours))
        addendum.write_text(ADDENDUM)
        join = partial(uploads.receive, desk, [source(addendum)], bid="")
        yield Feature("Addendum", join, ["update", addendum], partial(self.post, addendum))

    def comparing(self, ours: Path) -> Act:
        self.person.upload({ours.name: ours.read_bytes()}, self.thread)
        question = self.person.wait_for(self.thread, f"What is {ours.name}?")

        def compare() -> None:
            self.person.start_click(question, "Our list, to compare")
            self.person.wait_for(self.thread, f"entries of {ours.name}")

        return compare

    def negotiating(self) -> Iterator[Feature]:
        desk = self.desk
        drop = f"drop {bids.show(desk).estimate.headline_rows[0].id}"
        yield Feature("What-if", partial(whatif.what_if, desk, "", drop), ["whatif", drop])
        yield Feature("Concessions", partial(bids.show, desk, ""), ["concessions"], "whatif")
        yield self.export("Export the four files", "all")
        yield self.export("Export the notices", "notices", NOTICES)
        yield self.export("Export the submittal log", "submittals", SUBMITTAL_LOG)
        _, posted = next(it for it in self.person.files(self.thread) if "register.xlsx" in it[0])
        (self.work / "register.xlsx").write_bytes(posted)
        ours, typed, sent = (_edited(self.work / it / "register.xlsx") for it in ("a", "b", "."))

        def send() -> None:
            self.person.upload({sent.name: sent.read_bytes()}, self.thread)
            self.person.wait_for(self.thread, "Renamed")

        yield Feature(
            "Price a workbook", partial(reqcore.price_register, ours), ["price", typed], None
        )
        apply = partial(registers.apply_workbook, desk, source(ours))
        yield Feature("Send a workbook back", apply, ["update", typed], send)

    def export(self, name: str, word: str, *files: str) -> Feature:
        def write() -> None:
            reqcore.export(bids.show(self.desk), self.work / "a", *filter(None, [files]))

        return Feature(name, write, ["export", *files, "--out", self.work / "b"], f"export {word}")

    def after_award(self) -> Iterator[Feature]:
        desk, start = self.desk, str(date.today() - timedelta(days=30))
        win = partial(award.award, desk, "", {"start": start})
        yield Feature("Award", win, ["award", "--start", start], f"award {start}")

        def view(content: Callable[..., object], *others: object) -> None:
            job = done.load_job(desk)
            content(job.timetable, job.done, *others)

        yield Feature("Calendar", partial(view, calendar), ["calendar"])
        yield Feature("What is due", partial(view, due, date.today(), WEEK), ["due"])
        row = done.load_job(desk).timetable.dated[0].row.id
        yield Feature(
            "Mark as done", partial(done.mark_done, desk, "", row, "45"), ["done", row, "45"]
        )
        yield Feature("Budget", partial(view, report), ["budget"])
        yield self.export("Export the calendar and the budget", "calendar budget", *AWARD_NAMES)


def _agreeing(local: Analysis, request: dict) -> dict:
    """The answer of a second reader that finds just what the local one did."""
    ids = {it["text"]: it["id"] for it in lines(request) if "text" in it}
    rows = []
    for row in local.deliverables:
        if cited := [ids[it.citation.quote] for it in row.findings if it.citation.quote in ids]:
            chosen = {"type": row.type, "frequency": row.frequency.value.label}
            rows.append({"statements": cited, **DEFAULTS, **chosen})
    return {"rows": rows, "withdrawn": []}


def _edited(path: Path) -> Path:
    book = openpyxl.load_workbook(path)
    cells = (cell for line in book[REGISTER_SHEET].iter_rows() for cell in line)
    next(cell for cell in cells if cell.value == "Name").offset(row=1).value = "Renamed"
    book.save(path)
    return path


def each_feature(data: Path, work: Path) -> Iterator[Line]:
    letter = excerpt(EXAMPLE, LETTER_PAGES, work / "letter.pdf")
    return measure([[letter], [data / USUAL], tenfold(data)], work)


def measure(tenders: Sequence[Sequence[Path]], work: Path) -> Iterator[Line]:
    with (
        FakeSlack() as slack,
        FakeEndpoint(reading()) as reader,
        Bot(slack, work, **reader.environment) as bot,
    ):
        first, *lives = (
            Life(it, Path(mkdtemp(dir=work)), bot, reader) for it in (tenders[0], *tenders)
        )
        first.timings()  # loads the model and the libraries
        timings = [life.timings() for life in lives]
    sizes = (f"{page_count(*it.files):,} pages, {it.rows:,} rows" for it in lives)
    yield f"Seconds for {' / '.join(sizes)}", "", "", ""
    for name in filter(None, timings[0]):
        ways = zip(*(it[name] for it in timings), strict=True)
        yield name, *(" / ".join(f"{it:.2f}" for it in way if it is not None) for way in ways)
