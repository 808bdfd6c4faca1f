import csv
import io

from reqcore.usecases import learning
from tests.bot.contracts import row_named
from tests.bot.fake.people import Person, has_button, seen


def test_answers_become_examples_of_their_own_channel(slack, ana, desk, now):
    questions = ana.click(ana.command("review"), "Check uncertain statements")
    assert "Is each a duty" in seen(questions)
    asked = seen(questions).split("\n>")[1].split("\n")[0]
    assert f">{asked}" not in seen(ana.click(questions, "No"))
    assert now().bid.revision == 2

    ana.click(ana.command("learn"), "Export the examples")
    [file] = ana.channel.messages[-1]["files"]
    [example] = csv.DictReader(io.StringIO(slack.files[file["id"]].data.decode("utf-8-sig")))
    assert (example["text"], example["document"]) == (asked, "harbour.txt")
    assert not has_button(
        Person(slack, slack.new_channel()).command("learn"), "Export the examples"
    )


def test_the_classifier_adapts_and_rolls_back_without_moving_a_price(slack, ana, desk, now):
    ana.click(ana.command(f"row {row_named(now(), 'daily').id}"), "Confirm")
    before = now()
    updated = ana.click(ana.command("learn"), "Learn from review")
    assert learning.status(desk).version == 1
    assert now() == before

    ana.command("reread")
    slack.wait(lambda: "Read 1 document again" in seen(ana.channel.whispers[-1]))
    assert row_named(now(), "daily").confirmed

    assert "Rolled back" in seen(ana.click(updated, "Roll back"))
    assert learning.status(desk).version == 0
    assert "nothing to roll back" in seen(ana.command("learn rollback"))
