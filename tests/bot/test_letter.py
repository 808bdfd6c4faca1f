from reqcore.model.bids import Purpose
from reqcore.render.letter import paragraphs, points
from tests.bot.fake.people import seen


def test_a_qualification_is_struck_kept_and_reworded(ana, now):
    first = points(now(), Purpose.QUALIFICATION)[0]
    listed = ana.click(ana.command("qualifications"), "Strike")
    assert "Q1 (struck)" in seen(listed)
    assert first.subject not in " ".join(paragraphs(now(), Purpose.QUALIFICATION))
    listed = ana.click(listed, "Keep")
    ana.submit(ana.click(listed, "Reword"), words="We allow nothing for it.")
    assert paragraphs(now(), Purpose.QUALIFICATION)[0] == "We allow nothing for it."


def test_rows_are_filtered_and_an_earlier_revision_is_shown(ana, now):
    bid = now()
    weekly = [it for it in bid.deliverables if it.frequency.value.label == "weekly"]
    assert f"{len(weekly)} of {len(bid.deliverables)} rows" in seen(ana.command("rows weekly"))
    assert "The register, costliest first" in seen(ana.command("rows harbour"))
    ana.command("set months 5")
    assert f"revision {bid.bid.revision}" in seen(ana.command(f"revision {bid.bid.revision}"))
