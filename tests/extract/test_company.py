import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reqcore.catalogue.types import TYPES
from reqcore.extract import company
from reqcore.extract.classifier import SHIPPED


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.integers(0, 30), min_size=1, max_size=12), st.integers(0, 10))
def test_a_things_company_is_in_other_statements_within_reach(places, reach):
    places = np.sort(places)
    apart = abs(places[:, None] - places)
    found = company.within(reach, places, np.eye(len(places), dtype=np.float32))
    assert found.tolist() == ((apart > 0) & (apart <= reach)).tolist()


def test_only_names_that_mean_the_same_pool_their_beliefs():
    meanings = np.array([[1, 0], [2, 0], [0, 1]], np.float32)
    pooled = company.of_namesakes(meanings, np.array([3, 1, 1]), np.eye(3, dtype=np.float32))
    assert pooled == pytest.approx(np.array([[0.75, 0.25, 0], [0.75, 0.25, 0], [0, 0, 1]]))


def test_safety_records_favour_a_safety_report_over_a_progress_report():
    around = [[3.0 * (each in ("injury-log", "safety-inspection")) for each in TYPES]]
    [favour] = company.load(SHIPPED).favour(np.array(around))
    by_type = dict(zip(TYPES, favour, strict=True))
    assert by_type["safety-report"] > 1 > by_type["progress-report"]


def test_a_model_is_matched_to_the_catalogue_by_id_and_may_lack_a_type(tmp_path):
    first, second, *_ = TYPES
    saved = {"types": [second, first], "shares": [0.25, 0.75], "lifts": [[2.0, 3], [4, 5]]}
    np.savez(tmp_path / company.FILE, **saved)
    found = company.load(tmp_path)
    assert found.shares[:3].tolist() == [0.75, 0.25, 0]
    assert found.lifts[:3, :3].tolist() == [[5, 4, 1], [3, 2, 1], [1, 1, 1]]
