from hypothesis import given, settings
from hypothesis import strategies as st

from reqcore.register.names import NameIndex, likeness

WORDS = "daily", "report", "reporting", "Log", "of", "pile", "concrete", "test", "diary", "site"
NAMES = st.lists(st.sampled_from(WORDS), max_size=4).map(" ".join)


@settings(derandomize=True, deadline=None)
@given(NAMES, st.lists(NAMES, min_size=10, max_size=30), st.sampled_from([0.4, 0.85]))
def test_the_index_finds_what_trying_every_name_would(name, names, least):
    tried = [at for at, it in enumerate(names) if likeness(name, it) >= least]
    assert NameIndex(names).like(name, least) == tried
