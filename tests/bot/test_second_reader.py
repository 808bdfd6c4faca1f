import json
import threading

from reqcore.store.database import Store
from reqcore.usecases import bids
from tests.bot.contracts import ADDENDUM, CONTRACT, cost, desk_of
from tests.bot.fake.people import Person, seen
from tests.bot.rig import Bot, eventually
from tests.second_reader.builders import USUAL, answer
from tests.second_reader.server import FakeEndpoint, refusal


def test_it_follows_the_local_answer_and_a_channel_can_switch_it_off(own_slack, tmp_path):
    ana, may_answer = Person(own_slack, own_slack.new_channel()), threading.Event()
    rows = {words: row for words, row in USUAL.items() if "safety" not in words}
    with (
        FakeEndpoint(lambda body: may_answer.wait() and answer(body, rows)) as server,
        Bot(own_slack, tmp_path, REQCOST_READER_KEY="s3cret", **server.environment) as bot,
        Store(bot.path) as store,
    ):
        desk = desk_of(store, ana)
        upload = ana.upload({"harbour.txt": CONTRACT})
        eventually(lambda: server.bodies)
        summary, local = ana.thread(upload)[0], bids.show(desk)
        assert cost(local, 50) in seen(summary)
        assert "1 request would be sent" in seen(ana.command("shortlist"))
        assert json.loads(ana.files(upload)[-1][1]) == server.bodies

        may_answer.set()
        bot.settle()
        assert cost(bids.show(desk), 50) in seen(summary)
        assert "second reader: heron-70b" in seen(summary)
        assert "The two readers differ" in seen(ana.command("check"))
        [settled] = [it for it in ana.thread(upload)[1:] if "Second reading" in seen(it)]

        server.respond = lambda _: refusal(401, "s3cret is wrong")
        ana.upload({"addendum-1.txt": ADDENDUM}, upload)
        bot.settle()
        assert "The second reader was not used" in seen(ana.thread(upload)[-1])
        assert "s3cret" not in bot.logged() + "".join(map(seen, ana.thread(upload)))

        assert "is off in this channel" in seen(ana.command("reader off"))
        assert "is off in this channel" in seen(ana.command("reader ask"))
        ana.click(settled, "Undo")
        bot.settle()
        assert not bids.show(desk).readers
        assert len(server.bodies) == 2
