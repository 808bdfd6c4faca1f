import pytest

from reqcore.model.errors import InvalidInputError
from reqcore.second_reader.endpoint import configured


def named(url, **more):
    given = {"URL": url, "MODEL": "heron", **more}
    return configured({f"REQCOST_READER_{name}": value for name, value in given.items()})


def test_only_its_own_variable_switches_it_on():
    others = {"OPENAI_BASE_URL": "https://a.example/v1", "REQCOST_READER_MODEL": "heron"}
    assert configured(others) is None


@pytest.mark.parametrize(
    ("given", "base"),
    [
        ("http://127.0.0.1:11434", "http://127.0.0.1:11434/v1"),
        (" http://localhost:8080/v1/ ", "http://localhost:8080/v1"),
        ("http://[::1]:8080/v1/chat/completions", "http://[::1]:8080/v1"),
        ("HTTPS://models.example/openai/v1", "https://models.example/openai/v1"),
    ],
)
def test_a_url_is_taken_as_people_paste_it(given, base):
    assert named(given).url == base


@pytest.mark.parametrize(
    ("url", "more", "cause"),
    [
        ("http://models.example/v1", {}, "https://"),
        ("http://localhost.example/v1", {}, "https://"),
        ("http://127.0.0.1.example/v1", {}, "https://"),
        ("http://127.0.0.1@models.example/v1", {}, "no password"),
        ("https://models.example/v1?key=s3cret", {}, "no password or query"),
        ("models.example/s3cret", {}, "should be a URL"),
        ("https://models.example:port", {}, "should be a URL"),
        ("https://models.example", {"MODEL": " "}, "REQCOST_READER_MODEL"),
        ("https://models.example", {"KEY": "s3cret\nmore"}, "one word"),
        ("https://models.example", {"CONTEXT": "100"}, "from 8000"),
        ("https://models.example", {"TIMEOUT": "soon"}, "seconds"),
    ],
)
def test_a_wrong_setting_is_refused_without_being_repeated(url, more, cause):
    with pytest.raises(InvalidInputError, match=cause) as refused:
        named(url, **more)
    assert "s3cret" not in str(refused.value)


def test_the_key_is_not_in_the_endpoints_repr():
    assert "s3cret" not in repr(named("https://models.example", KEY="s3cret"))
