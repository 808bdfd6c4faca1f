import pytest

from reqcore.store.database import Store
from reqcore.usecases import bids
from tests.bot.contracts import desk_of, stored_bid
from tests.bot.fake.people import Person
from tests.bot.fake.server import FakeSlack
from tests.bot.rig import Bot


@pytest.fixture(scope="session")
def shared_bot(tmp_path_factory):
    with FakeSlack() as slack, Bot(slack, tmp_path_factory.mktemp("bot")) as bot:
        yield bot


@pytest.fixture
def bot(shared_bot):
    """One running bot serves most tests, each in a channel of its own."""
    slack, logged = shared_bot.slack, len(shared_bot.logged())
    slack.breaches.clear()
    slack.faults.clear()
    slack.refusals.clear()
    yield shared_bot
    shared_bot.settle()
    assert "  File " not in shared_bot.logged()[logged:], "the bot logged a traceback"


@pytest.fixture
def slack(bot):
    return bot.slack


@pytest.fixture
def own_slack():
    """For a test that starts and stops a bot of its own."""
    with FakeSlack() as slack:
        yield slack
    assert not slack.breaches


@pytest.fixture
def ana(slack):
    return Person(slack, slack.new_channel())


@pytest.fixture
def ben(ana):
    return Person(ana.slack, ana.channel, "U0BEN")


@pytest.fixture
def bot_store(bot):
    with Store(bot.path) as store:
        yield store


@pytest.fixture
def desk(bot_store, ana):
    return desk_of(bot_store, ana)


@pytest.fixture
def thread(bot_store, ana, tmp_path):
    """The message under which Ana's channel has a bid."""
    return stored_bid(bot_store, ana, tmp_path)[1]


@pytest.fixture
def now(desk, thread):
    """Gives that bid as it stands in the store."""
    bid = bids.in_thread(desk, thread["ts"]).id
    return lambda: bids.show(desk, bid)
