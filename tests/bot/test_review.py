from reqcore.model.duties import Kind, Phase
from reqcore.usecases import bids, corrections, review
from tests.bot.contracts import cost, row_named
from tests.bot.fake.people import has_button, seen


def open_form(person, row, label):
    return person.click(person.command(f"row {row.id}"), label)


def test_review_goes_by_doubt_and_says_when_the_bid_is_ready(ana, desk, now):
    first, second = review.queue(desk, "").doubts[:2]
    card = ana.command("review")
    assert f"{first.ref} {first.name}" in seen(card)
    assert f">{first.citation.quote}\nharbour.txt, cl. {first.citation.clause}" in seen(card)

    card = ana.click(card, "Skip")
    assert f"{second.ref} {second.name}" in seen(card)
    while now().reviewed < 0.8:
        card = ana.click(card, "Confirm")
    assert "not ready to bid: it needs the checklist, the duration" in seen(card)
    assert len(ana.channel.whispers) == 1  # each card takes the place of the last

    ana.submit(ana.click(card, "Checklist"))
    ana.command("set months 9 rate 80 EUR")
    assert "it needs the contract value or crew." in seen(ana.command("review"))
    ana.command("set crew 40")
    assert "Ready to bid." in seen(ana.command("review"))


def test_one_press_puts_a_row_in_the_price_or_merges_a_duplicate(ana, desk, now):
    daily = row_named(now(), "daily")
    corrections.add(desk, "", "", {"name": "Site diary", "frequency": "daily"})
    diary = row_named(now(), "diary")
    ana.click(ana.command("review"), f"Merge into {diary.id}")
    assert daily.id not in {row.id for row in now().deliverables}

    ana.command("set headline submittals")
    assert not now().estimate.headline_rows
    ana.click(ana.command("review"), "Put in the price")
    assert len(now().estimate.headline_rows) == 1


def test_the_checklist_is_one_form_and_one_revision(ana, now):
    before = now()
    form = ana.command("check")
    assert "Daily report: found" in seen(form)
    assert "Look-ahead schedule: not found" in seen(form)
    assert ">The Contractor shall submit a daily construction report" in seen(form)

    answers = {"safety-report": "none", "daily-report period": "weekly", "cost-report": "later"}
    reply = ana.submit(form, **answers)
    checks = {it.type: it for it in now().checklist}
    assert [it.type for it in checks.values() if not it.answered] == ["cost-report"]
    assert checks["safety-report"].rows == ()
    assert row_named(now(), "daily").frequency.value.label == "weekly"

    ana.click(reply, "Undo")
    assert (now().deliverables, now().checklist) == (before.deliverables, before.checklist)


def test_a_rejection_moves_the_price_and_can_be_undone(ana, ben, now):
    before = now()
    card = ana.click(ana.command("review"), "Reject")
    assert len(now().deliverables) == len(before.deliverables) - 1
    assert f"{cost(before, 50)} → {cost(now(), 50)}" in seen(card)

    ana.click(card, "Undo")
    assert now().deliverables == before.deliverables
    assert cost(now(), 90) == cost(before, 90)

    ben.command("set months 5")
    history = ana.command("history")
    assert "Set months 5*\n<@U0BEN>" in seen(history)
    assert "no change to undo" in seen(ana.command("undo"))
    ana.click(history, "Undo")
    assert now().assumptions.months is None

    ana.click(ana.command("history"), "Undo")  # the setting is back, and can be undone again
    assert now().assumptions.months is not None
    ana.click(ana.command("history"), "Undo", 1)
    assert now().assumptions.months is None


def test_every_field_of_a_row_can_be_changed(ana, now):
    row, parent = row_named(now(), "safety"), row_named(now(), "progress")
    form = open_form(ana, row, "Edit")
    errors = ana.submit(form, frequency="bi-monthly", minutes="9/5/1")["errors"]
    assert set(errors) == {"frequency", "minutes"}

    ana.submit(
        form,
        name="Toolbox record",
        kind="submittal",
        frequency="every 2 weeks",
        condition="night work",
        phase="commissioning",
        count="4-9",
        share="40%",
        roles="clerk",
        minutes="10/20/45",
        applies="yes",
        package=parent.id,
    )
    edited = row_named(now(), "toolbox")
    assert (edited.id, edited.kind, edited.package) == (row.id, Kind.SUBMITTAL, parent.id)
    assert (edited.frequency.value.label, edited.applies) == ("biweekly", True)
    terms, effort = edited.terms, edited.effort
    assert (terms.condition.value, terms.phase.value) == ("night work", Phase.COMMISSIONING)
    assert (effort.count.maximum, effort.minutes.likely, effort.share) == (9, 20, 0.4)
    assert [role.name for role in effort.roles] == ["clerk"]

    ana.submit(open_form(ana, edited, "Edit"), phase="none", minutes="")
    edited = row_named(now(), "toolbox")
    assert (edited.terms.phase, edited.effort.minutes, edited.effort.share) == (None, None, 0.4)


def test_rows_can_be_merged_and_split_again(ana, now):
    daily, safety = row_named(now(), "daily"), row_named(now(), "safety")
    ana.submit(open_form(ana, daily, "Merge"), rows=[safety.id])
    merged = row_named(now(), "daily")
    assert {it.citation.clause for it in merged.findings} == {"1.1", "1.3"}

    citation = safety.findings[0].citation
    ref = f"{citation.hash[:8]}:{citation.index}"
    ana.submit(open_form(ana, merged, "Split"), citations=[ref], name="Hazard log")
    assert [it.citation for it in row_named(now(), "hazard").findings] == [citation]


def test_a_missed_duty_can_be_found_and_added(ana, now):
    hits = ana.submit(ana.click(ana.command("review"), "Search for a missed duty"), words="heron")
    assert "A colony of herons" in seen(hits)
    ana.submit(ana.click(hits, "Add as a duty"), name="Heron survey", frequency="monthly")
    assert row_named(now(), "heron").findings[0].citation.clause == "2.1"

    hits = ana.command("search herons")
    assert has_button(hits, f"Open {row_named(now(), 'heron').id}")
    ana.submit(ana.click(hits, "Add a duty by hand"), name="Tide log", frequency="daily")
    assert row_named(now(), "tide").findings == ()
    assert "No statement has" in seen(ana.command("search walrus"))


def test_two_people_correcting_at_once_both_keep_their_changes(bot, ana, ben, desk, now):
    row = row_named(now(), "progress")
    forms = [open_form(person, row, "Edit") for person in (ana, ben)]
    sent = ana.start_submit(forms[0], name="Board report"), ben.start_submit(forms[1], minutes="77")
    for envelope in sent:
        ana.acknowledged(envelope)
    bot.settle()

    assert row_named(now(), "board").effort.minutes.likely == 77
    assert {revision.author for revision in bids.history(desk, "")[1:]} == {"U0ANA", "U0BEN"}


def test_a_button_for_a_row_that_has_gone_says_so(ana, ben, now):
    stale = ben.command("review")
    ana.click(ana.command("review"), "Reject")
    assert "may have been rejected or merged" in seen(ben.click(stale, "Edit"))
    told = seen(ben.click(stale, "Confirm"))
    assert "has left the register" in told
    assert "<@U0ANA>" in told
    assert now().bid.revision == 2
