"""Which of the times that a bid states is the job's."""

from itertools import permutations

import pytest

from reqcore.extract.duration.ranking import stated_times
from reqcore.model.bids import BidDocument
from reqcore.model.documents import Form, Statement
from reqcore.model.duties import Extraction
from reqcore.register.duration import duration_of
from tests.extract.builders import document

EIGHTEEN = "The Contractor shall complete the Work within eighteen (18) months of the Notice."


def read(*documents):
    """The months and their rival. A file named with a digit is the addendum of that number."""
    held, live = [], {}
    for it in documents:
        number = int(it.name) if it.name.isdigit() else 0
        held.append(BidDocument(it.name, it.hash, "", addendum=bool(number), number=number))
        times, start = stated_times(it)
        live[it.hash] = Extraction(it.hash, "", (), times=times, start=start)
    return tuple(it and it.value for it in duration_of(held, live))


@pytest.mark.parametrize(
    ("text", "months"),
    [
        (EIGHTEEN, 18),
        ("The Contract Time is 1,095 calendar days.", 36),
        ("The Time for Completion is 1.5 years.", 18),
        ("The Contractor shall complete the Work within 2 years and 6 months.", 30),
        ("Period of completion | 24 Months", 24),
        ("The Work shall be completed in 130 working days.", 6),
        ("The period of performance is 2 years.", 24),
        ("The term of this Agreement is seven (7) years.", 84),
        ("Work shall commence on March 1, 2027 and be substantially complete by May 31, 2028.", 15),
        ("Period of performance: 01/04/2027 to 31/03/2029", 24),
        ("The Contract Time is changed from 18 months to 24 months.", 24),
        ("The time for completion is hereby extended to 30 months.", 30),
        ('In 8.2, Time for Completion, replace "18 months" with "20 months".', 20),
        ("The Council will appoint a contractor to service its boilers for three years.", 36),
        ("Northfield shall achieve Mechanical Completion within 17 months of the award.", 17),
        ("The project will last about 13 months.", 13),
        ("The Contract Time, all milestones included, is 25 months from the award.", 25),
        ("The Work shall be completed within « Four Hundred » ( « 400 » ) days.", 13.1),
        ("The order is for a 45-day phase-in, a base year and two option years.", 12),
        ("The term hereof shall commence today and expire on the ninth anniversary.", 108),
        ("Except as provided herein, the term of this Agreement is six years.", 72),
        ("This Agreement shall continue for three years after Final Acceptance.", 36),
        ("The Contractor further agrees to furnish all labor and finish the Work in 1 year.", 12),
        ("The Bidder agrees, if awarded the contract, to complete the Work in 10 months.", 10),
        ("Complete the Work within 14 months from the Fax of Acceptance.", 14),
        ('The mill shall grind within 20 months (the "Guaranteed Completion Date").', 20),
        ("The Work shall start on March 1, 2027, with Substantial Completion by May 31, 2028.", 15),
        ("The County has allotted 730 calendar days for this project.", 24),
        ("The Contract Times will commence to run on the thirtieth day after the award.", None),
        ("The Fuel Supply Agreement has a term of 15 years.", None),
        ("For works with a completion period up to 6 months, the rate is doubled.", None),
        ("Thereafter this Agreement shall continue for two years.", None),
        ("During the Term and for one year thereafter neither party shall solicit.", None),
        ("The Owner may end this Agreement on the third anniversary of the Effective Date.", None),
        ("On projects with a contract time of 14 months or more, use a scheduler.", None),
        ("A “year” means 365 days.", None),
        ("The mediator shall complete the hearing within 12 months.", None),
        ("These wage rates apply from July 1, 2027 through June 30, 2028.", None),
        ("The Contract Time may be extended by up to 90 days.", None),
        ("The Contract Time is extended by 3 months.", None),
        ("The warranty lasts for the contract period plus 12 months.", None),
        ("For example, if the contract period is 10 months, pay a tenth.", None),
        ("For the duration of the contract the manager shall have 10 years of experience.", None),
        ("Throughout the Contract Period no person under 18 years of age may work.", None),
        ("All punch list work shall be completed within 90 days.", None),
        ("The Work shall be completed by December 31, 2028.", None),
        ("May the Contract Time be 20 months?", None),
        ("Within 90 days the Owner shall pay.", None),
    ],
)
def test_a_time_counts_only_if_it_is_the_whole_jobs(text, months):
    assert read(document(text)) == (months, None)


def test_a_value_takes_its_meaning_from_its_label_or_its_column():
    assert read(document("Time for completion:", "540 days"))[0] == 17.7
    cells = (("Name of work", "Pump house"), ("Period of completion (months)", "14"))
    assert read(document(Statement("Pump house | 14", form=Form.ROW, cells=cells)))[0] == 14


def test_a_label_is_found_past_a_lone_colon_and_in_the_row_above():
    assert read(document("14. Period of completion", ":", "11 months"))[0] == 11
    rows = "No. | Work | Deposit | Time allowed", "1 | Relining of the canal | 5,000 | 8 months"
    assert read(document(*(Statement(it, form=Form.ROW) for it in rows)))[0] == 8


def test_the_award_is_the_start_where_nothing_else_is():
    timetable = "Contract award: March 1, 2027", "Substantial Completion: February 29, 2028"
    assert read(document(*timetable))[0] == 12


def test_substantial_completion_counts_before_the_stages_around_it():
    agreement = document(
        "This Agreement is made as of March 1, 2027.",
        "Contractor shall achieve Mechanical Completion by August 31, 2028.",
        'Contractor shall achieve Substantial Completion by February 28, 2029 (the "Target Date").',
        "Contractor shall achieve Final Completion by August 31, 2029.",
    )
    assert read(agreement)[0] == 24


def test_a_defined_date_is_the_jobs_once_the_work_must_be_done_by_it():
    defined = '"Opening Date" means the date that is 22 months after the Notice to Proceed.'
    bound = "Contractor shall achieve Substantial Completion by the Opening Date."
    assert read(document(defined))[0] is None
    assert read(document(defined, bound))[0] == 22


def test_no_lesser_time_stands_in_for_one_that_is_struck_out():
    lesser = "Contractor shall complete the early works within 7 months after the award."
    assert read(document('"Guaranteed Completion Date" means [***].', lesser))[0] is None
    assert read(document("The Contract Price is [***].", EIGHTEEN))[0] == 18


@pytest.mark.parametrize(
    "end",
    [
        ("[X] By the following date: August 31, 2028",),
        ("Milestone Dates:", "Substantial Completion August 31, 2028"),
    ],
)
def test_the_end_may_be_a_ticked_box_or_one_of_the_milestones(end):
    assert read(document("This Agreement is made as of March 1, 2027.", *end))[0] == 18.1


def test_the_start_may_be_named_after_its_date():
    start = 'The Owner released the Work on March 1, 2027 (the "Commencement Date").'
    assert read(document(start, "The Completion Date is August 31, 2028."))[0] == 18.1


def test_the_date_of_a_cited_standard_is_no_start():
    cited = "Comply with the safety manual dated November 30, 2024."
    assert read(document(cited, "The Completion Date is August 31, 2028."))[0] is None


def test_the_start_and_the_end_may_stand_in_different_files():
    start = document("The starting date is 1 March 2027.", name="data")
    end = document("The completion date for the whole of the works is 31 August 2028.")
    assert read(start, end)[0] == read(end, start)[0] == 18.1


def test_an_agreements_date_is_the_start_where_the_work_has_none():
    agreement = document(
        "This Agreement is made as of the ____ day of March, 2027.",
        "The new hourly rates begin on January 1, 2028.",
        "The Contractor shall achieve Substantial Completion of the Work by September 15, 2028.",
    )
    assert read(agreement)[0] == 18.1


def test_a_conflict_is_shown_whatever_the_order_of_the_files():
    files = document(EIGHTEEN), document("The construction period is 30 months.", name="report")
    assert read(*files) == read(*files[::-1])
    assert set(read(*files)) == {18, 30}


def test_the_same_time_in_other_units_is_no_conflict():
    assert read(document(EIGHTEEN, "The Contract Time is 548 days."))[1] is None


def test_the_latest_addendum_that_states_a_time_has_the_last_word():
    files = [
        document(EIGHTEEN),
        document("The Contract Time is changed to 20 months.", name="2"),
        document("The Contract Time is changed to 22 months.", name="10"),
        document("All punch list work shall be completed within 90 days.", name="11"),
    ]
    assert {read(*order)[0] for order in permutations(files)} == {22}
    assert read(files[0], files[-1]) == (18, None)


@pytest.mark.parametrize(("clause", "months"), [("1.1", 20), ("7.4", 18)])
def test_an_addendum_may_swap_the_figure_by_its_clause_alone(clause, months):
    swap = document(f'In clause {clause}, replace "18 months" with "20 months".', name="1")
    assert read(document(EIGHTEEN), swap)[0] == months
