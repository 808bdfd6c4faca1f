import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reqcore.catalogue.types import TYPES
from reqcore.extract import naming
from reqcore.extract.classifier import SHIPPED
from reqcore.extract.classifier.encoder import Mark
from reqcore.extract.name_phrases import Phrase, phrases
from reqcore.model.documents import Statement
from reqcore.model.submittals import ItemClass


def named(text, type, *headings, section="", chance=0.9):
    """Brackets stand around the words that the encoder marked."""
    phrase = Phrase(text.index("["), text.index("]") - 1, chance)
    statement = Statement(re.sub(r"[\[\]]", "", text), headings=headings, section=section)
    return naming.name(statement, phrase, TYPES[type], SHIPPED)


@pytest.mark.parametrize(
    ("text", "type", "name"),
    [
        ("Submit a [Maintenance of Traffic Plan].", "other-plan", "Maintenance of traffic plan"),
        ("Send each [Application for Payment].", "payment-application", "Application for payment"),
        ("Submit a [formal written safety plan].", "safety-plan", "Safety plan"),
        ("Update the [single line diagrams].", "as-built", "Single line diagrams"),
        ("Keep a [site safety program].", "safety-plan", "Site safety program"),
        ("Give [proof of insurance] at award.", "insurance-or-bond", "Proof of insurance"),
        ("Keep [test and inspection records].", "inspection-report", "Test and inspection records"),
        (
            "Submit the [HVAC Class B test report].",
            "one-off-test-report",
            "HVAC class B test report",
        ),
        ("Send the Owner [copies of lien waivers].", "lien-waiver", "Lien waivers"),
    ],
)
def test_the_contracts_own_title_is_kept(text, type, name):
    assert named(text, type) == (name, False)


@pytest.mark.parametrize(
    ("text", "type", "name"),
    [
        ("Send a six (6) [week look-ahead].", "look-ahead", "Six-week look-ahead"),
        ("Send a [report of structural] defects.", "other-report", "Report of structural defects"),
        ("Give notice of [hazardous] spills.", "notice-of-incident", "Notice of hazardous spills"),
        ("Send [minutes of safety] meetings.", "other-minutes", "Minutes of safety meetings"),
        ("Say when [pile driving] starts.", "notice-of-work", "Notice of pile driving"),
        ("Keep [records] of concrete pours.", "work-log", "Records of concrete pours"),
    ],
)
def test_a_phrase_that_was_cut_short_is_completed(text, type, name):
    assert named(text, type) == (name, False)


@pytest.mark.parametrize(
    ("text", "type", "name"),
    [
        ("Send a [shift report of the previous day].", "daily-report", "Shift report"),
        ("Send a [list of spare parts supplied] by it.", "manual", "List of spare parts"),
        ("The [bridging design is checked] by it.", "design-submittal", "Bridging design"),
        ("Give [insurance evidence that cover] runs.", "insurance-or-bond", "Insurance evidence"),
        ("Allow [review of the design drawings].", "design-submittal", "Design drawings"),
        ("Send [shop drawings, product data] now.", "shop-drawings", "Shop drawings"),
        ("Send [cost reports to the lender].", "cost-report", "Cost reports"),
    ],
)
def test_the_rest_of_the_sentence_is_cut_off(text, type, name):
    assert named(text, type) == (name, False)


@pytest.mark.parametrize(
    ("text", "type"),
    [
        ("It shall [record on one] set all changes.", "record-drawings"),
        ("Keep the [documents forming] the contract.", "site-documents"),
        ("Keep a [log of the amount] used.", "work-log"),
        ("Send [reports of operations].", "participation-report"),
        ("Send [critical updates].", "schedule-update"),
        ("Keep a [continuous record].", "work-log"),
        ("Track the [costs and report] them.", "cost-report"),
        ("Price any Owner-[caused delay].", "change-proposal"),
        ("Keep [one record copy].", "record-drawings"),
        ("Send them to the [Payment Certifier].", "payment-application"),
        ("Bring the [meter to the depot] monthly.", "operations-report"),
        ("Say if it [could interfere] with others.", "notice-of-work"),
    ],
)
def test_a_doubtful_subject_leaves_the_types_title(text, type):
    assert named(text, type) == (TYPES[type].title, True)


@pytest.mark.parametrize(
    ("text", "type", "name"),
    [
        ("Record all [pile driving].", "work-log", "Pile driving log"),
        ("Submit any [alterations].", "design-submittal", "Design submittal: alterations"),
        ("Submit the [claim].", "change-proposal", "Change proposal: claim"),
        ("Note [water releases].", "work-log", "Work log: water releases"),
    ],
)
def test_a_subject_goes_with_the_types_title(text, type, name):
    assert named(text, type) == (name, False)


@pytest.mark.parametrize(
    ("heading", "section", "type", "name"),
    [
        ("Provisional Sums (May 2009)", "", "payment-backup", "Payment backup: provisional sums"),
        ("FORCE MAJEURE", "", "notice-of-claim", "Notice of claim: force majeure"),
        ("Claims", "", "notice-of-claim", "Notice of claim"),
        ("Accident Reports", "", "incident-report", "Accident reports"),
        ("Schedule of Payments", "", "incident-report", "Incident report"),
        ("Definitions", "", "certificate", "Certificate"),
        ("Nineteenth", "", "permit", "Permits and licences"),
        ("Progress Meetings", "", "progress-report", "Progress report"),
        ("Grout", "04 20 00 Masonry", "routine-test-report", "Grout test reports"),
    ],
)
def test_a_heading_names_what_the_sentence_does_not(heading, section, type, name):
    assert named("Submit the [details].", type, heading, section=section) == (name, True)


@pytest.mark.parametrize(
    ("entry", "item_class", "name"),
    [
        ("Respirators", ItemClass.PRODUCT_DATA, "Respirators product data"),
        ("Lifting Plan", ItemClass.PRECONSTRUCTION, "Lifting plan"),
        ("Mixing", ItemClass.INSTRUCTIONS, "Mixing instructions"),
        ("Paint for Steel Doors", ItemClass.SAMPLES, "Samples: paint for steel doors"),
    ],
)
def test_a_listed_subject_goes_with_its_class(entry, item_class, name):
    assert naming.of_entry(entry, item_class) == name


def test_a_possessive_is_not_cut_in_two():
    text = "Send the installer's warranty."
    marks = [Mark(*word.span(), 0.9, None, None) for word in re.finditer(r"\bs\b|warranty", text)]
    [phrase] = phrases(text, marks, of_documents=False)
    assert text[phrase.start : phrase.end] == "installer's warranty"


_WORDS = "the of for and shall report Plan daily records , ( ) ' Owner's 3 week steel made is"


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(_WORDS.split()), max_size=9), st.sampled_from(sorted(TYPES)))
def test_no_name_opens_or_closes_as_a_piece_of_a_sentence(words, type):
    text = " ".join(words)
    name, _ = named(f"[{text}]", type, text)
    first, last = name.split()[0], name.split()[-1]
    assert {first.lower(), last}.isdisjoint({"the", "of", "for", "and", "shall", "is", ","})
