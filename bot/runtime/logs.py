"""Logging that holds no token and no contract text."""

import logging
import re
import sqlite3
import traceback
from types import TracebackType

_SECRET = re.compile(r"\b(xox[a-z]|xapp)-[\w-]+|(?<=ticket=)[\w-]+")
_HEARD = ("bot.", "slack_", "reqcost", "concurrent.futures")

ExcInfo = tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]


class Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        if record.exc_info and not record.name.startswith("bot."):
            record.msg, record.args = "Unexpected error", None  # Bolt quotes the exception
        return _SECRET.sub("[hidden]", super().format(record))

    def formatException(self, ei: ExcInfo) -> str:  # noqa: N802
        """Where it happened and its type, but not its message, which may quote a contract."""
        error = ei[1]
        if isinstance(error, ImportError | sqlite3.OperationalError):
            cause = str(error)
        else:
            cause = getattr(error, "strerror", None) or ""  # such as that the disk is full
        return f"{''.join(traceback.format_tb(ei[2]))}{type(error).__name__} {cause}".rstrip()


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet("%(asctime)s %(levelname)s %(processName)s: %(message)s"))
    # Libraries log payloads and file names below WARNING, and those that parse files even there.
    handler.addFilter(lambda record: record.name.startswith(_HEARD))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(logging.INFO)
    logging.captureWarnings(True)
