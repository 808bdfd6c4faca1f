"""The model-written training examples, aimed at the errors that cross-validation shows."""

import random
import re
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any

from reqcore.extract.classifier.encoder import Label
from reqcore.learn.training.labelled import LETTERS, Labelled, LabelledDuty, Target
from reqcore.model.documents import Document, Form, Statement
from reqcore.text import capitalised

Example = tuple[Statement, Target]

_WRITTEN = files(__package__) / "written"
_PASSAGES = "agreements doers look-alikes passages series specifications tenders volumes"
_NAME = re.compile(r"\[(.*?)\]")


@cache
def passages() -> list[Labelled]:
    """Each passage is a document of its own. passages.txt describes their format."""
    texts = ((_WRITTEN / f"{name}.txt").read_text("utf-8") for name in _PASSAGES.split())
    return [_passage(*it.splitlines()) for text in texts for it in re.split(r"(?m)^# ", text)[1:]]


def _passage(title: str, *lines: str) -> Labelled:
    statements, targets = [], []
    stem, paragraph = "", 0
    for line in lines:
        if line and not line.startswith(";"):
            labels, text = line.strip(" +").split(" | ")
            is_item = line.startswith(" ")
            paragraph += not line.startswith("+")
            statement, target = _example(labels, text, stem if is_item else "")
            headings = tuple(title.split(" > "))
            statements.append(replace(statement, headings=headings, paragraph=paragraph))
            targets.append(target)
            stem = stem if is_item else statement.text
    return Labelled(Document(title, title, tuple(statements)), tuple(targets))


def combinations(rounds: int, seed: int) -> Labelled:
    """Sentences, lists and tables that differ from one another only in what decides the label."""
    phrases = tomllib.loads((_WRITTEN / "phrases.toml").read_text("utf-8"))
    rng = random.Random(seed)
    examples = [
        (replace(statement, headings=(rng.choice(phrases["headings"]),)), target)
        for _ in range(rounds)
        for kind in (_sentences, _items, _rows)
        for statement, target in kind(phrases, rng)
    ]
    statements = tuple(replace(each, paragraph=at) for at, (each, _) in enumerate(examples))
    return Labelled(Document("", "", statements), tuple(target for _, target in examples))


def _example(labels: str, marked: str, stem: str = "") -> Example:
    statement = Statement(_NAME.sub(r"\1", marked))
    if stem:
        statement = replace(statement, stems=(capitalised(stem),), form=Form.ITEM)
    if labels in ("-", "D", "U"):
        return statement, Target(LETTERS.get(labels, Label.NONE))
    duties = []
    for at, (words, name) in enumerate(
        zip(labels.split(", "), _NAME.finditer(marked), strict=True)
    ):
        letter, frequency, *typed = words.split()
        start = name.start() - 2 * at
        title = f"Notice of {name[1]}" if letter == "N" else name[1]
        duty = LabelledDuty(LETTERS[letter], frequency, title, (start, start + len(name[1])))
        if typed:
            phase = next((word for word in typed[1:] if word != "if"), "job")
            applies = "if" if "if" in typed else "always"
            duty = replace(duty, type=typed[0], applies=applies, phase=phase)
        duties.append(duty)
    return statement, Target(duties[0].label, tuple(duties))


def _report(phrases: dict[str, Any], rng: random.Random) -> tuple[str, str, str, str]:
    """A report's name, its frequency, and that frequency as an adjective and as an adverb."""
    named = f"{rng.choice(phrases['subjects'])} {rng.choice(phrases['report_nouns'])}"
    frequency = rng.choice([*phrases["frequencies"], "daily", "weekly", "weekly", "monthly"])
    adjective, *adverbs = phrases["frequencies"][frequency]
    name = named if rng.random() < 0.6 else rng.choice(phrases["reports"])
    return name, frequency, adjective, rng.choice(adverbs)


def _sentences(phrases: dict[str, Any], rng: random.Random) -> Iterator[Example]:
    us, them, verb, event, first, second = (
        rng.choice(phrases[key])
        for key in ("contractors", "owners", "verbs", "events", "submittals", "submittals")
    )
    name, often, adjective, adverb = _report(phrases, rng)
    other, other_often, other_adjective, other_adverb = _report(phrases, rng)
    content, occasion, chore = (
        rng.choice(phrases[key]) for key in ("contents", "occasions", "chores")
    )
    one, two = f"R {often}", f"R {often}, R {other_often}"
    shapes = [
        (one, f"{{A}} shall {verb} a [{adjective} {name}] to {{b}}."),
        (one, f"{{A}} will {verb} to {{b}} the [{name}] {adverb}."),
        (one, f"The [{name}] shall be sent to {{b}} by {{a}} {adverb}."),
        (one, f"{{A}} shall inspect the site {other_adverb} and {verb} the [{name}] {adverb}."),
        (two, f"{{A}} shall {verb} [{adjective} {name}] and [{other_adjective} {other}] to {{b}}."),
        (two, f"{{A}} shall {verb} the [{name}] {adverb} and the [{other}] {other_adverb}."),
        ("S once, S once", f"{{A}} shall {verb} [{first}] and [{second}] to {{b}} within 30 days."),
        ("S once", f"Within 14 days after notice from {{b}}, {{a}} shall {verb} the [{first}]."),
        (one, f"{{A}} shall record {content} in the [{adjective} {name}]."),
        (one, f"{{A}} shall keep the [{name}] current and give it to {{b}} at least {adverb}."),
        (
            two,
            f"{{A}} shall {verb} (a) [{adjective} {name}], (b) [{other_adjective} {other}], "
            "and (c) other data that {b} asks for.",
        ),
        (
            "R periodic, R periodic",
            f"With each {occasion}, {{a}} shall {verb} [{name}] and [{other}].",
        ),
        ("R periodic", f"Each {occasion} from {{a}} shall be accompanied by the [{name}]."),
        (
            f"{one}, {one}",
            f"{adverb.capitalize()}, {{a}} shall {verb} [{name}] and [{other}] showing {content}.",
        ),
        ("-", f"{{A}} shall {chore} {adverb}."),
        ("N event", f"{{A}} shall promptly notify {{b}} in writing of [{event}]."),
        ("N event", f"If {{a}} learns of [{event}], it shall inform {{b}} within 48 hours."),
    ]
    for labels, shape in rng.sample(shapes, 4):
        yield _example(labels, shape.format(A=us, a=_inside(us), b=_inside(them)))
    shape = rng.choice([shape for _, shape in shapes if "{b}" in shape])
    yield _example("-", shape.format(A=them, a=_inside(them), b=_inside(us)))


def _items(phrases: dict[str, Any], rng: random.Random) -> Iterator[Example]:
    def item(labels: str, text: str, stems: str, party: str = "contractors") -> Example:
        stem = rng.choice(phrases[stems]).format(party=_inside(rng.choice(phrases[party])))
        text = re.sub("[a-z]", lambda letter: letter[0].upper(), text, count=1)
        return _example(labels, text + rng.choice([".", ";", "", ""]), stem)

    name, often, adjective, _ = _report(phrases, rng)
    labels, document = rng.choice(
        [
            ("S once", f"[{rng.choice(phrases['submittals'])}]"),
            (f"R {often}", f"[{adjective} {name}]"),
        ]
    )
    yield item(labels, document, rng.choice(["submit_stems", "imperative_stems"]))
    yield item("-", document, rng.choice(["submit_stems", "idle_stems"]), "owners")
    yield rng.choice(
        [
            item("D", rng.choice(phrases["contents"]), "content_stems"),
            item("-", rng.choice(phrases["works"]), "work_stems"),
        ]
    )


def _rows(phrases: dict[str, Any], rng: random.Random) -> Iterator[Example]:
    name, often, adjective, adverb = _report(phrases, rng)
    cells = [
        str(rng.randint(1, 30)),
        name.capitalize(),
        rng.choice([adjective, adverb]).capitalize(),
    ]
    stem = rng.choice(["", *phrases["imperative_stems"]])
    statement, target = _example(f"R {often}", "{} [{}] {}".format(*cells), stem)
    header = rng.choice(phrases["tables"])
    yield replace(statement, form=Form.ROW, cells=tuple(zip(header, cells, strict=True))), target


def _inside(party: str) -> str:
    return party.replace("The ", "the ")
