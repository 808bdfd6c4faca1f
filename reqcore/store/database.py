"""Opening the store, and its transactions."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from os import environ
from pathlib import Path
from typing import TYPE_CHECKING, Self

import click
import msgspec

from reqcore.model.errors import ReqcostError
from reqcore.store.migrations import migration_set
from reqcore.store.schema import PAGE_BYTES

if TYPE_CHECKING:  # sqlite-utils loads numpy, so it waits until a store is opened
    from sqlite_utils import Database

OWNER_ONLY = 0o600
WAIT_SECONDS = 30
_LOCK_WAIT_MS = 3
_SCRUB_PAUSE_SECONDS = 0.2
_LOG_BYTES = 1000 * PAGE_BYTES  # SQLite's own measure of a log that is due for a checkpoint
_LOG_HEADER_BYTES = 32


class StoreError(ReqcostError):
    """The store cannot be opened or written."""


def default_path() -> Path:
    return Path(environ.get("REQCOST_STORE") or Path(click.get_app_dir("reqcost"), "reqcost.db"))


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


class Store:
    """The SQLite file. Threads may share it, since each gets a connection of its own."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._log = Path(f"{path.resolve()}-wal")
        self._local = threading.local()
        try:
            if path.exists():
                _refuse_unknown(path)
            else:
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                path.touch(OWNER_ONLY)  # SQLite gives its side files the same mode
            self._migrate()
        except (OSError, sqlite3.Error) as error:
            raise StoreError(
                f"The store {path} cannot be opened ({error}). Check the path and its permissions."
            ) from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def db(self) -> "Database":
        """This thread's connection."""
        if not hasattr(self._local, "db"):
            self._local.db = _connect(self.path)
        db: Database = self._local.db
        return db

    def reading(self) -> AbstractContextManager["Database"]:
        """A transaction whose queries all see one moment. It blocks no writer."""
        return self.db.atomic()

    @contextmanager
    def writing(self, durable: bool = True) -> Iterator["Database"]:
        """A transaction that holds the write lock from its start. Keep it short.

        One that is not `durable` does not wait for the disk. It outlives a crash of the process,
        but a power cut before the next durable one may take it back.
        """
        db = self.db
        if db.conn.in_transaction:
            yield db
            return
        db.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
        with _locked(db):
            yield db
        with suppress(OSError, sqlite3.OperationalError):  # the change is safe in the log
            if self._log.stat().st_size > _LOG_BYTES:
                self._checkpoint()

    def scrub(self) -> None:
        """Empty the write-ahead log, where deleted rows would otherwise linger."""
        deadline = time.monotonic() + WAIT_SECONDS
        with _locked(self.db):  # this thread may not have opened the log yet
            before = self._log_header()
        while True:
            self._checkpoint()
            # Any write starts the log afresh, under a new header, once no reader needs the old.
            with _locked(self.db):
                self.db.execute("PRAGMA user_version = 0")
            if self._log_header() != before:
                return
            if time.monotonic() > deadline:
                raise StoreError(
                    "It is deleted, but a long read, such as a backup, keeps a copy in the "
                    "store's log. Run `reqcost expire` when that has ended."
                )
            time.sleep(_SCRUB_PAUSE_SECONDS)

    def _checkpoint(self) -> None:
        """Copy the log into the file, with writers shut out.

        Before 3.51.3, SQLite can corrupt the file if a write starts the log afresh just as a
        checkpoint begins. Its own TRUNCATE mode goes on without the lock when that is taken.
        """
        with _locked(self.db), closing(sqlite3.connect(self.path)) as connection:
            connection.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def _log_header(self) -> bytes:
        with self._log.open("rb") as log:
            return log.read(_LOG_HEADER_BYTES)

    def backup(self, target: Path) -> None:
        """Write a consistent copy, while the store is in use."""
        try:
            target.touch(OWNER_ONLY, exist_ok=False)
        except OSError as error:
            raise StoreError(
                f"{target} cannot be made ({error.strerror}). Name a new file."
            ) from error
        try:
            self.db.execute("VACUUM INTO ?", [str(target)])
        except sqlite3.Error as error:
            target.unlink()
            raise StoreError(f"The backup failed ({error}). Check the disk's space.") from error

    def close(self) -> None:
        """Close this thread's connection. Another thread's closes when that thread ends."""
        if hasattr(self._local, "db"):
            self._local.db.close()
            del self._local.db

    def _migrate(self) -> None:
        migrations = migration_set()
        self.db.execute(f"PRAGMA page_size = {PAGE_BYTES}")
        self.db.enable_wal()
        if migrations.pending(self.db):
            # A step may build a table anew, and dropping the old one must not cascade.
            self.db.execute("PRAGMA foreign_keys = OFF")
            with self.writing() as db:
                migrations.apply(db)
            self.db.execute("PRAGMA foreign_keys = ON")


def _connect(path: Path) -> "Database":
    from sqlite_utils import Database

    db = Database(sqlite3.connect(path, timeout=WAIT_SECONDS), execute_plugins=False)
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA secure_delete = ON")
    db.execute("PRAGMA wal_autocheckpoint = 0")  # see Store._checkpoint
    db.execute("PRAGMA journal_size_limit = 0")  # a write that starts the log afresh cuts it short
    return db


@contextmanager
def _locked(db: "Database") -> Iterator[None]:
    _take_lock(db.conn)
    try:
        yield
        db.commit()
    finally:
        db.rollback()


def _take_lock(connection: sqlite3.Connection) -> None:
    """Try at an even pace. SQLite's own waiting backs off, and so starves the longest waiter."""
    deadline = time.monotonic() + WAIT_SECONDS
    connection.execute(f"PRAGMA busy_timeout = {_LOCK_WAIT_MS}")
    try:
        while not connection.in_transaction:
            try:
                connection.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                busy = error.sqlite_errorname.startswith("SQLITE_BUSY")
                if not busy or time.monotonic() > deadline:
                    raise
    finally:
        connection.execute(f"PRAGMA busy_timeout = {WAIT_SECONDS * 1000}")


def _refuse_unknown(path: Path) -> None:
    """Look through a read-only connection, so that a file that is refused stays as it was."""
    from sqlite_utils import Database

    migrations = migration_set()
    connection = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", WAIT_SECONDS, uri=True)
    with (
        Database(connection, execute_plugins=False) as db,
        Database(memory=True, execute_plugins=False) as empty,
        db.atomic(),
    ):
        applied = {migration.name for migration in migrations.applied(db)}
        if applied - {migration.name for migration in migrations.pending(empty)}:
            raise StoreError(f"The store {path} is from a newer reqcost. Upgrade to open it.")
        if not applied and db.table_names():
            raise StoreError(f"{path} is another program's database. Name another file.")
