from email.message import EmailMessage

import pytest

from reqcore.read import limits
from tests.read import outlook
from tests.read.builders import (
    CLAUSES,
    DUTY,
    archive,
    blank,
    document,
    image_file,
    pdf,
    read,
    refusal,
    texts,
)

NOTE = "The Contractor shall keep the Owner’s gate locked."
LOGO = image_file([blank(120, 40)], "PNG")


def email(body=NOTE, attachments=(), html=None):
    message = EmailMessage()
    message["From"], message["Subject"] = "tenders@example.com", "Addendum 2"
    message.set_content(body)
    if html:
        message.add_alternative(html, "html")
    for name, data in attachments:
        kind = () if isinstance(data, EmailMessage) else ("application", "octet-stream")
        message.add_attachment(data, *kind, filename=name)
    return message


def as_eml(body, attachments):
    return email(body, attachments).as_bytes()


def as_msg(body, attachments):
    return outlook.compound_file(outlook.message("Addendum 2", body, attachments))


@pytest.mark.parametrize("saved", [as_eml, as_msg])
def test_the_note_and_each_attachment_are_documents(tmp_path, saved):
    files = [("a.pdf", pdf(CLAUSES)), ("logo.png", LOGO), ("smime.p7s", b"\0\1")]
    files += [("b.zip", archive({"c.txt": "Keep a diary."})), ("d.dwg", b"AC1032\0" + bytes(9))]
    reading = read(tmp_path, saved(NOTE, files), "mail")
    assert [it.name for it in reading.documents] == ["mail", "mail/a.pdf", "mail/b.zip/c.txt"]
    assert texts(reading.documents[0]) == ["Addendum 2", NOTE]
    assert [it.name for it in reading.failures] == ["mail/d.dwg"]


@pytest.mark.parametrize("saved", [as_eml, as_msg])
def test_a_message_with_no_note_is_only_its_attachments(tmp_path, saved):
    assert texts(document(tmp_path, saved("", [("a.txt", DUTY.encode())]))) == [DUTY]


@pytest.mark.parametrize("saved", [as_eml, as_msg])
@pytest.mark.parametrize("limit", ["MAX_MEMBERS", "MAX_UNPACKED_BYTES", "MAX_MESSAGE_BYTES"])
def test_the_limits_of_an_archive_hold(tmp_path, monkeypatch, saved, limit):
    monkeypatch.setattr(limits, limit, 1)
    assert "limit of" in refusal(tmp_path, saved(NOTE, [("a", b"One."), ("b", b"Two.")]))


@pytest.mark.parametrize("saved", [as_eml, as_msg])
def test_a_message_that_is_cut_short_is_refused(tmp_path, saved):
    assert "damaged" in refusal(tmp_path, saved(NOTE, [("a.pdf", pdf(CLAUSES))])[:-900])


def test_a_note_in_two_forms_is_read_once_and_a_forwarded_message_is_opened(tmp_path):
    inner = email("> Keep a\n> diary.", [("a.txt", DUTY.encode())])
    data = email(NOTE, [("first.eml", inner)], html=f"<div>{NOTE}</div>").as_bytes()
    found = [texts(it)[-1] for it in read(tmp_path, data).documents]
    assert found == [NOTE, "Keep a diary.", DUTY]


def test_outlook_forwards_are_opened_and_links_are_counted(tmp_path):
    inner = outlook.message("Tender", "Keep a diary.", [("a.txt", DUTY.encode())], header=24)
    tree = outlook.message("Fw", f"<p>{NOTE}</p>".encode(), [("", inner), ("b.pdf", None)])
    note, attached = read(tmp_path, outlook.compound_file(tree)).documents
    assert (texts(note), texts(attached)) == (["Fw", NOTE, "Tender", "Keep a diary."], [DUTY])
    assert [(it.noun, it.count) for it in note.unread_parts] == [("attachment", 1)]


def test_a_web_page_saved_as_a_doc_is_read(tmp_path):
    page = EmailMessage()
    page.set_content(
        f'<html><p>{DUTY}</p><img src="a_files/logo.png">', "html", cte="quoted-printable"
    )
    page.add_related(
        LOGO, "image", "png", headers=["Content-Location: file:///C:/a_files/logo.png"]
    )
    page.add_related("<xml>Files of this page.</xml>", "xml")
    found = document(tmp_path, page.as_bytes(), "conditions.doc")
    assert (texts(found), found.unread_parts) == ([DUTY], ())


def test_a_typed_memo_is_no_email(tmp_path):
    assert "From: The Port" in texts(document(tmp_path, f"From: The Port\n\n{DUTY}"))
