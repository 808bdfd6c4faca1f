import json
from datetime import date, timedelta

from tests.tracking.builders import REGISTER


def test_a_job_from_award_to_its_budget(reqcost, tmp_path):
    (tmp_path / "quay.csv").write_text(REGISTER)
    reqcost("new quay.csv --register --months 12")
    assert "not awarded" in reqcost("due", status=1).output
    assert "Tue 29 Feb 2028" in reqcost("award --start 2027-03-01").stdout
    assert "already awarded" in reqcost("award --start 2027-03-01", status=1).output
    assert "Name the person last" in reqcost("assign R1 R2", status=1).output
    reqcost("assign R1 R2 Dana")
    assert "1 row with no date" in reqcost("calendar").stdout
    assert "and 24 overdue" in reqcost("due --on 2027-04-05").stdout
    assert "If this is a slip" in reqcost("done R2 45 h --through 2027-03-03").stdout
    assert "Done in 45 min each" in reqcost("done R2 45 --correct").stdout
    assert "Open again" in reqcost("undone R2 --due 2027-03-03").stdout
    rows = {it["row"]: it for it in json.loads(reqcost("budget --json").stdout)["rows"]}
    assert rows["R2"]["spent"]["hours"] == 0.75
    monthly = json.loads(reqcost("calendar --json").stdout)["dated"][0]
    assert (monthly["owner"], monthly["dates"][0]["day"]) == ("Dana", "2027-04-05")
    assert "posted in Slack" in reqcost("reminders on", status=1).output
    assert "each Friday at 09:00" in reqcost("reminders friday 9:00 UTC --channel T1/C1").stdout


def test_a_job_is_tracked_in_everyday_words_whatever_was_tendered_since(reqcost, tmp_path):
    (tmp_path / "quay.csv").write_text(REGISTER)
    reqcost("new quay.csv --register --months 12")
    reqcost(f"award --start {date.today() - timedelta(days=3)} --week Mon-Sun")
    reqcost("new quay.csv --register --name Later --set 'start 2030-01-01'")
    assert "Corrected the job's dates" in reqcost("award --signed yesterday").stdout
    said = reqcost("done site diary 1,5 hrs --through today").stdout
    assert "Done in 90 min each: R2 Site diary, 3 submissions" in said
    assert "is no time" in reqcost("done R2 half a day", status=1).output
