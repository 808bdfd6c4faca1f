import gc
import re
from importlib.resources import files

import reqcore.extract.extraction
import reqcore.extract.genre
import reqcore.second_reader.shortlist
import reqcore.tracking.deadlines  # noqa: F401
from reqcore.language.patterns import Cued


def test_a_cue_in_any_case_lets_the_pattern_be_tried():
    weekly = Cued("week|fortnight", r"\b(?:each week|fortnightly)\b")
    assert weekly.search("Report EACH WEEK.")[0] == "EACH WEEK"
    assert [it[0] for it in weekly.finditer("Fortnightly, or each week")] == [
        "Fortnightly",
        "each week",
    ]
    assert weekly.search("Within a week.") is None
    assert Cued("gcc", r"GCC", re.NOFLAG).search("the gcc compiler") is None


def test_no_cue_hides_a_match_in_the_written_examples():
    written = files("reqcore.learn.training") / "written"
    names = "durations.txt", "passages.txt", "look-alikes.txt"
    lines = [line for name in names for line in (written / name).read_text("utf-8").splitlines()]
    patterns = [it for it in gc.get_objects() if type(it) is Cued]
    hidden = [
        match[0]
        for each in patterns
        for line in lines
        if not each.is_cued(line) and (match := each.pattern.search(line))
    ]
    assert len(patterns) > 50
    assert hidden == []
