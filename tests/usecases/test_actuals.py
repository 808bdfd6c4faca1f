from reqcore.usecases.actuals import import_actuals
from tests.usecases.builders import file


def month(number):
    return "".join(f"2027-{number:02}-{day:02},Daily report,30\n" for day in range(1, 11))


def test_only_a_repeated_line_is_a_repeat(desk):
    def new(*lines):
        sent = file(desk, "log.csv", "date,report,minutes\n" + "".join(lines))
        return import_actuals(desk, sent).new

    assert [new(month(1)), new(month(2)), new(month(2))] == [10, 10, 0]
    assert new(month(1), month(2), month(3)) == 10
