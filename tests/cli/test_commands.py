import json
import os
import pty
import re
import subprocess
import sys
from pathlib import Path

import pytest

from reqcore.cli.main import main
from reqcore.model.pricing import rounded
from tests.usecases.builders import CONTRACT, VOLUME

HEAVY = {
    "docx",
    "lxml",
    "matplotlib",
    "numpy",
    "onnxruntime",
    "openpyxl",
    "pdfplumber",
    "pebble",
    "PIL",
    "pypdfium2",
    "scipy",
    "sklearn",
    "sqlite_utils",
    "tokenizers",
    "xgboost",
}
REGISTER = "name,frequency,roles,min,likely,max\nGate tally,daily,clerk,30,60,90\n"


def imported_by(code):
    script = f"import sys\n{code}\nprint(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    return set(done.stdout.splitlines()[-1].split())


def test_help_imports_no_heavy_library():
    modules = imported_by(
        "from reqcore.cli.main import main\nmain(['--help'], standalone_mode=False)"
    )
    assert "reqcore.cli.corrections" in modules
    assert modules & HEAVY == set()


def test_the_help_lists_just_the_commands_that_can_be_run(reqcost):
    listed = re.findall(r"(?m)^  ([a-z]+)  ", reqcost("--help").stdout)
    assert listed == main.list_commands(None)


def test_a_command_on_a_stored_bid_imports_neither_the_readers_nor_other_commands():
    modules = imported_by("from reqcore.cli.main import main\nmain.get_command(None, 'check')")
    assert not modules & {"reqcore.read.files", "reqcore.cli.uploads", "reqcore.cli.analyze"}


def test_importing_the_package_imports_nothing_else():
    added = imported_by("import reqcore") - imported_by("")
    assert {it for it in added if it.split(".")[0] not in sys.stdlib_module_names} == {"reqcore"}


def test_analyze_prints_one_json_object_and_writes_only_what_is_asked(reqcost):
    result = json.loads(reqcost("analyze quay.txt --months 6 --json --out out").stdout)
    assert [it["clause"] for it in result["findings"]] == ["1.1", "1.2", "1.3", "1.4", "1.5"]
    assert result["estimate"]["cost"]["p90"] > result["estimate"]["cost"]["p50"] > 0
    assert {str(it) for it in Path().rglob("*")} == {
        "quay.txt",
        "out",
        "out/register.docx",
        "out/register-client.docx",
        "out/register.xlsx",
        "out/cost.png",
    }


@pytest.mark.parametrize("command", ["analyze", "new"])
def test_each_bad_file_gets_one_line_and_the_others_are_still_read(reqcost, command):
    Path("torn.pdf").write_bytes(b"%PDF-1.7\ntorn")
    result = reqcost(f"{command} torn.pdf quay.txt absent.pdf --json", status=1)
    assert [line.split(":")[0] for line in result.stderr.splitlines()] == ["torn.pdf", "absent.pdf"]
    assert json.loads(result.stdout)["findings"]
    assert reqcost(f"{command} torn.pdf", status=1).stdout == ""


def test_a_contract_without_duties_is_a_bid_like_any_other(reqcost):
    Path("view.txt").write_text("The Employer owns the breakwater and the land behind it.")
    assert json.loads(reqcost("new view.txt --json").stdout)["deliverables"] == []
    for line in ("show", "P90", "rows", "review", "concessions", "update quay.txt", "undo"):
        assert reqcost(line).stdout


def test_a_folder_stands_for_its_files_whatever_their_names(reqcost):
    Path("tender/inner").mkdir(parents=True)
    Path(os.fsdecode(b"tender/inner/caf\xe9.txt")).write_text(VOLUME)
    Path("tender/~$lock.docx").write_bytes(b"\0")
    documents = json.loads(reqcost("new tender --json").stdout)["documents"]
    assert [it["name"] for it in documents] == ["tender/inner/caf\ufffd.txt"]


def test_price_takes_a_file_of_assumptions_and_options_override_it(reqcost):
    Path("gates.csv").write_text(REGISTER)
    Path("job.txt").write_text("working days 100\nrate 10\ncurrency EUR\n")
    options = "--assumptions job.txt --rate 50 --independent --json"
    alone = json.loads(reqcost(f"price gates.csv {options}").stdout)["estimate"]
    assert alone["cost"]["mean"] == pytest.approx(100 * 50, rel=0.005)
    assert json.loads(reqcost(f"new gates.csv --register {options}").stdout)["estimate"] == alone


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("analyze quay.txt --months -3", 1, "months:"),
        ("analyze quay.txt --months 3 --working-days 9", 2, "not both"),
        ("analyze quay.txt --out quay.txt/out", 1, "cannot be written"),
        ("analyze quay.txt --assumptions absent.txt", 1, "absent.txt: No such file"),
        ("price register.xlsx --out .", 1, "would be overwritten"),
        ("price .", 1, "directory"),
        ("anlyze quay.txt", 2, "Did you mean 'analyze'"),
        ("P150", 1, "between 0 and 100"),
        ("show", 1, "no bid here yet"),
        ("show --store quay.txt", 1, "not a database"),
        ("delete '' --yes", 2, "Name the bid"),
        ("expire --days nan", 1, "number of days"),
    ],
)
def test_bad_input_gets_a_message_that_names_the_cause(reqcost, line, status, words):
    result = reqcost(line, status)
    assert words in result.stderr
    assert result.stdout == ""


def test_a_percentile_is_answered_however_it_is_typed(reqcost):
    reqcost("new quay.txt")
    p90 = json.loads(reqcost("show --json").stdout)["estimate"]["cost"]["p90"]
    for line in ("P90", "p90", "90", "P 90", "percentile 90 --bid quay", "P90 quay"):
        assert f"P90: USD {rounded(p90):,}" in reqcost(line).stdout


def test_delete_asks_first(reqcost):
    reqcost("new quay.txt")
    reqcost("delete quay", status=1, input="n\n")
    assert "Quay Wall" in reqcost("list").stdout
    reqcost("delete quay", input="y\n")
    assert "Quay Wall" not in reqcost("list").stdout


def test_the_commands_that_the_manual_does_not_run(reqcost):
    Path("volume.txt").write_text(VOLUME)
    Path("ours.csv").write_text("name\nCrane log\n")
    Path("log.csv").write_text("report,minutes\nDaily construction report,5\n")
    reqcost("new quay.txt --channel T1/C1")
    reqcost("new quay.txt")
    reqcost("new volume.txt")
    assert "Added R" in reqcost("move volume --into quay").stdout
    assert reqcost("channels").stdout.split() == ["Channel", "Bids", "local", "1", "T1/C1", "1"]
    assert "Only in your list (1)\n  Crane log" in reqcost("compare ours.csv").stdout
    assert "spreadsheet" in reqcost("update ours.csv", status=1).stderr
    assert "1 record" in reqcost("actuals log.csv").stdout
    assert "down USD" in reqcost("reprice").stdout
    assert "already read" in reqcost("reread", status=1).stderr
    reqcost("rename Harbour --author estimator")
    assert re.search("estimator +Renamed the bid to Harbour", reqcost("history --details").stdout)
    reqcost("originals --out sent")
    assert Path("sent/quay.txt").read_text() == CONTRACT
    reqcost("lock")
    assert "locked" in reqcost("set months 3", status=1).stderr
    reqcost("unlock")
    reqcost("set months 3")
    assert reqcost("set").stdout.splitlines()[1].split()[:2] == ["months", "3"]


def test_peoples_text_cannot_send_control_codes_to_the_terminal(reqcost):
    Path("a\x1b[2Jb.txt").write_text(CONTRACT)
    reqcost("new 'a\x1b[2Jb.txt'")
    for line in ("show", "history", "rows R1", "review", "list"):
        assert "\x1b" not in reqcost(line, color=True).output


def test_progress_shows_on_a_terminal_only(reqcost, examples):
    assert reqcost("analyze examples/addendum-1.pdf").stderr == ""
    ours, theirs = pty.openpty()
    command = [sys.executable, "-c", "from reqcore.cli.main import main; main()"]
    command += ["analyze", "examples/addendum-1.pdf"]
    subprocess.run(command, stderr=theirs, stdout=subprocess.DEVNULL, check=True)
    os.close(theirs)
    with os.fdopen(ours, "rb", buffering=0) as terminal:
        assert b"Reading" in terminal.read(4096)


def test_text_that_is_not_utf8_and_a_missing_sheet_each_get_their_cause(reqcost):
    assert "UTF-8" in reqcost("list --channel caf\udce9", status=1).stderr
    assert "no such file" in reqcost("new absent.csv", status=1).stderr


def test_the_checklist_is_shown_answered_and_given_as_json(reqcost):
    analysed = json.loads(reqcost("new quay.txt --json").stdout)["checklist"]
    assert json.loads(reqcost("check --json").stdout)["checklist"] == analysed
    assert "Daily report: found" in reqcost("check").stdout
    assert "Removed R" in reqcost("check safety report --none").stdout
    assert "Name the report" in reqcost("check --none", status=2).stderr
    assert "no quote 9" in reqcost("check daily-report --clause 9", status=1).stderr
    result = json.loads(reqcost("check --accept --json").stdout)
    assert all(it["answered"] for it in result["checklist"])
    assert "checklist" not in result["needs"]
