"""Against a real server with a model that is too small for the job. See CONTRIBUTING.md."""

import os

import pytest

from reqcore.model.pricing import Assumptions
from reqcore.second_reader.answers import parse, refuse_if_weak
from reqcore.second_reader.client import Conversation
from reqcore.second_reader.endpoint import Endpoint, ReaderError
from reqcore.usecases import analyze
from tests.usecases.builders import file

URL = os.environ.get("REQCOST_TEST_WEAK_READER")
CONTRACT = "1.1 The Contractor shall submit a monthly progress report to the Engineer."


@pytest.mark.skipif(not URL, reason="REQCOST_TEST_WEAK_READER names no server")
def test_a_small_model_keeps_to_the_schema_and_is_found_too_weak(desk):
    contracts = analyze.read([file(desk, "quay.txt", CONTRACT)], Assumptions())
    endpoint = Endpoint(URL, "small", context=8000, seconds=1200)
    [question] = contracts.consultation().questions(endpoint.context)
    body = question.body(endpoint.model)
    # One row is all that a right answer needs, and a small model repeats itself up to the limit.
    body["response_format"]["json_schema"]["schema"]["properties"]["rows"]["maxItems"] = 1
    with Conversation(endpoint) as conversation:
        reply = parse(question, conversation.ask(body))
    assert not reply.invalid
    with pytest.raises(ReaderError, match="plainest local findings"):
        refuse_if_weak([reply], analyze.analyze(contracts)[0].deliverables)
