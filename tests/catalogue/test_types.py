from typing import get_args, get_type_hints

import pytest

from reqcore.catalogue.types import TYPES, Type, other_type
from reqcore.inputs.values import role_name
from reqcore.model.duties import Kind


@pytest.mark.parametrize("entry", TYPES.values(), ids=TYPES)
def test_a_type_can_be_priced(entry):
    for points in filter(None, (entry.minutes, entry.trade, entry.yearly, entry.count)):
        assert 0 <= points.minimum <= points.likely <= points.maximum > 0
    assert (
        [role_name(role.name) for role in entry.roles] == [role.name for role in entry.roles] != []
    )
    assert not (entry.yearly and entry.count)
    assert not (entry.statutory and entry.ask)
    assert entry.source or entry.minutes.maximum >= 3 * entry.minutes.minimum
    assert entry.usual or entry.yearly or entry.count
    for field in ("rows", "ask"):
        assert getattr(entry, field) in get_args(get_type_hints(Type)[field])


def test_no_two_types_share_a_name():
    names = [name.lower() for entry in TYPES.values() for name in entry.names]
    assert len(names) == len(set(names))


def test_each_kind_has_a_type_for_the_rest():
    assert [TYPES[other_type(kind)].kind for kind in Kind] == list(Kind)


def test_a_checked_type_has_a_usual_period_and_few_rows():
    checked = [entry for entry in TYPES.values() if entry.checked]
    assert len(checked) == 12
    assert all(entry.usual and entry.rows != "many" for entry in checked)
