"""How right reading is: hard files, the words of scans, and what scanning costs in F1."""

import json
import re
import runpy
import shlex
import subprocess
import sys
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path

from benchmarks.inputs import TENDERS, excerpt
from benchmarks.measuring import REQCOST, Line
from benchmarks.read import SCAN_DPI, SCANNED, SCANNED_PAGES, scanned
from reqcore.read.files import read_file

SCANNED_COPIES = (SCANNED, f"{TENDERS}/us-usace-fort-belvoir-booster-pump-pws.pdf")


def accuracy(data: Path, work: Path) -> Iterator[Line]:
    yield scanned_words(data / SCANNED, work)
    yield _hard_files(data)
    for name in SCANNED_COPIES:
        yield _scanned_copy(data, data / name, work)


def scanned_words(pdf: Path, work: Path) -> Line:
    original = excerpt(pdf, range(SCANNED_PAGES), work / "original.pdf")
    true, seen = _words(original), _words(scanned(original, work / "scan.pdf"))
    matches = SequenceMatcher(None, true, seen, autojunk=False).get_matching_blocks()
    right = sum(match.size for match in matches) / len(true)
    return f"Words right in {SCAN_DPI} dpi scans", f"{right:.2%} of {len(true):,}"


def _words(path: Path) -> list[str]:
    return re.findall(r"[^\W_]+", " ".join(it.text for it in read_file(path).statements))


def _hard_files(data: Path) -> Line:
    analyze = f"{shlex.quote(str(REQCOST))} analyze {{}} --json"
    command = [sys.executable, data / "check_reading.py", data / "reading-cases"]
    done = subprocess.run([*command, "--run", analyze], capture_output=True, text=True)
    return "Files built to break readers", "; ".join(reversed(done.stdout.splitlines()))


def _scanned_copy(data: Path, pdf: Path, work: Path) -> Line:
    score = runpy.run_path(str(data / "score.py"))
    gold = score["read_gold"](pdf.with_suffix(".gold.jsonl"))

    def f1(path: Path) -> float:
        done = subprocess.run([REQCOST, "analyze", path, "--json"], capture_output=True, check=True)
        return score["figures"](score["compare"](gold, json.loads(done.stdout))[0])["f1"]

    typed, copied = f1(pdf), f1(scanned(pdf, work / "copy.pdf"))
    return f"F1 of a scanned copy of {pdf.name}", f"{copied}, against {typed} typed"
