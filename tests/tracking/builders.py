import reqcore
from reqcore.model.bids import Analysis, Bid
from reqcore.price.estimate import price
from reqcore.tracking.timetable import Timetable
from tests.price.builders import assume, duty

REGISTER = """name,type,frequency,minutes,deadline,package
Monthly report,progress-report,monthly,600,by the 5th of each month,
Site diary,daily-report,daily,,by noon of the next working day,
Photographs,progress-photos,monthly,,,Monthly report
Incident report,incident-report,per event,60,,
"""


def row(frequency, words="", id="R1", type="progress-report", **fields):
    quote = f"The Contractor shall submit the report {words}."
    return duty(id, f"Report {id}", frequency, quote=quote, type=type, **fields)


def won(*rows, start="2027-03-01", settings="months 12", **dates):
    assumptions = assume(settings)
    estimate = price(rows, assumptions, runs=200)
    return reqcore.award(Analysis(Bid("Quay"), rows, assumptions, estimate), start, **dates)


def dated(one, **job):
    return Timetable(won(one, **job)).duty(one.id)


def days(one, **job):
    return [str(it.day) for it in dated(one, **job).dues]
