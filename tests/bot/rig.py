"""Runs the real `reqcost-bot` against a fake Slack, for tests and benchmarks."""

import multiprocessing
import os
import re
import signal
import socket
import time

from reqcore.store import jobs
from reqcore.store.database import Store
from tests.bot.fake.server import PATIENCE

# Each bot is forked from a process that has done these imports, which saves seconds a start.
PRELOAD = [
    "bot.main",
    "bot.runtime.supervisor",
    "reqcore.extract.extraction",
    "reqcore.price.estimate",
    "reqcore.register.rebuild",
    "reqcore.render.charts",
    "sqlite_utils",
    "tests.bot.rig",
]


def bot_environment(slack, store, **settings):
    """This process's, with nothing in it that could lead a bot to another Slack or store."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.upper().startswith(("SLACK_", "REQCOST_")) and "proxy" not in name.lower()
    }
    return kept | slack.environment | {"REQCOST_STORE": str(store)} | settings


def _run_bot(environment, log):
    from bot.main import main

    os.environ.clear()
    os.environ.update(environment)
    with log.open("ab") as stream:
        os.dup2(stream.fileno(), 1)
        os.dup2(stream.fileno(), 2)
    multiprocessing.set_start_method("fork", force=True)
    main([])


class Bot:
    def __init__(self, slack, folder, **settings):
        self.slack, self.path, self.log = slack, folder / "store.db", folder / "bot.log"
        self.environment = bot_environment(slack, self.path, **settings)
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def start(self):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(PRELOAD)
        self.log.touch()
        starts = self.logged().count("Listening")
        self.process = context.Process(target=_run_bot, args=(self.environment, self.log))
        self.process.start()
        eventually(lambda: self.logged().count("Listening") > starts or not self.process.is_alive())
        assert self.process.is_alive(), self.logged()
        if "REQCOST_HTTP" not in self.environment:
            self.slack.wait(lambda: self.slack.sockets.socket)
        return self

    def stop(self, number=signal.SIGTERM):
        """Returns the exit status."""
        if self.process.is_alive():
            os.kill(self.process.pid, number)
        eventually(lambda: not self.process.is_alive())
        eventually(lambda: not self.slack.sockets.socket)
        return self.process.exitcode

    def logged(self):
        return self.log.read_text()

    def pid_of(self, name):
        return int(re.findall(rf"Started the {name} process, pid (\d+)", self.logged())[-1])

    def pending(self):
        with Store(self.path) as store:
            return jobs.pending(store)

    def settle(self):
        """Wait until every job has ended."""
        with Store(self.path) as store:
            eventually(lambda: self.slack.breaches or not jobs.pending(store))
        assert not self.slack.breaches, self.slack.breaches


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return result
