"""The store's tables, by the release that made them. Released text is never edited."""

PAGE_BYTES = 4096
# secure_delete misses the copies that rebalancing leaves in the free space of a table's pages.
# A page of padding pushes the columns after it onto overflow pages, which are zeroed whole.
PADDING = f"padding BLOB AS (zeroblob({PAGE_BYTES})) STORED"

FIRST_TABLES = f"""
CREATE TABLE bids (
    id TEXT PRIMARY KEY,
    workspace TEXT NOT NULL,
    channel TEXT NOT NULL,
    revision INTEGER NOT NULL,
    {PADDING},
    bid TEXT NOT NULL,
    price TEXT NOT NULL
);
CREATE INDEX bids_by_channel ON bids (workspace, channel);
CREATE TABLE threads (
    workspace TEXT NOT NULL,
    channel TEXT NOT NULL,
    thread TEXT NOT NULL,
    bid TEXT NOT NULL REFERENCES bids (id) ON DELETE CASCADE,
    PRIMARY KEY (workspace, channel, thread)
);
CREATE TABLE revisions (
    bid TEXT NOT NULL REFERENCES bids (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    request TEXT,
    {PADDING},
    revision TEXT NOT NULL,
    entry TEXT NOT NULL,
    PRIMARY KEY (bid, number)
);
CREATE INDEX revisions_by_request ON revisions (request);
CREATE TABLE analyses (
    bid TEXT NOT NULL REFERENCES bids (id) ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    locked INTEGER NOT NULL,
    {PADDING},
    assumptions TEXT NOT NULL,
    analysis TEXT NOT NULL,
    ledger TEXT NOT NULL,
    PRIMARY KEY (bid, revision)
);
CREATE TABLE documents (
    bid TEXT NOT NULL REFERENCES bids (id) ON DELETE CASCADE,
    hash TEXT NOT NULL,
    {PADDING},
    document BLOB NOT NULL,
    PRIMARY KEY (bid, hash)
);
CREATE TABLE extractions (
    bid TEXT NOT NULL REFERENCES bids (id) ON DELETE CASCADE,
    hash TEXT NOT NULL,
    model TEXT NOT NULL,
    {PADDING},
    extraction TEXT NOT NULL,
    PRIMARY KEY (bid, hash, model)
);
CREATE TABLE originals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    bid TEXT NOT NULL REFERENCES bids (id) ON DELETE CASCADE,
    hash TEXT NOT NULL,
    size INTEGER NOT NULL,
    created REAL NOT NULL,
    {PADDING},
    name TEXT NOT NULL,
    UNIQUE (bid, hash)
);
CREATE TABLE pieces (
    original INTEGER NOT NULL REFERENCES originals (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    {PADDING},
    data BLOB NOT NULL,
    PRIMARY KEY (original, number)
);
CREATE TABLE defaults (
    workspace TEXT NOT NULL,
    channel TEXT NOT NULL,
    {PADDING},
    assumptions TEXT NOT NULL,
    PRIMARY KEY (workspace, channel)
);
CREATE TABLE actuals (
    workspace TEXT NOT NULL,
    channel TEXT NOT NULL,
    {PADDING},
    actuals TEXT NOT NULL,
    PRIMARY KEY (workspace, channel)
);
CREATE TABLE jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    workspace TEXT NOT NULL,
    channel TEXT NOT NULL,
    kind TEXT NOT NULL,
    chain TEXT NOT NULL,
    weight INTEGER NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    crashes INTEGER NOT NULL DEFAULT 0,
    created REAL NOT NULL,
    not_before REAL NOT NULL DEFAULT 0,
    worker TEXT,
    finished REAL,
    {PADDING},
    payload TEXT NOT NULL,
    notes TEXT NOT NULL DEFAULT '{{}}'
);
CREATE INDEX jobs_by_state ON jobs (finished, chain);
CREATE TABLE posts (
    workspace TEXT NOT NULL,
    channel TEXT NOT NULL,
    bid TEXT NOT NULL,
    role TEXT NOT NULL,
    ref TEXT NOT NULL,
    PRIMARY KEY (workspace, channel, bid, role, ref)
);
CREATE TABLE scores (
    bid TEXT NOT NULL REFERENCES bids (id) ON DELETE CASCADE,
    hash TEXT NOT NULL,
    model TEXT NOT NULL,
    {PADDING},
    scores BLOB NOT NULL,
    PRIMARY KEY (bid, hash)
);
CREATE TABLE adaptations (
    id INTEGER PRIMARY KEY,
    workspace TEXT NOT NULL,
    channel TEXT NOT NULL,
    version INTEGER NOT NULL,
    examples INTEGER NOT NULL,
    digest TEXT NOT NULL,
    model TEXT NOT NULL,
    withdrawn_by TEXT,
    {PADDING},
    keys BLOB NOT NULL,
    weights BLOB NOT NULL,
    UNIQUE (workspace, channel, version)
);
CREATE TABLE adaptation_sources (
    bid TEXT NOT NULL REFERENCES bids (id) ON DELETE CASCADE,
    adaptation INTEGER NOT NULL REFERENCES adaptations (id) ON DELETE CASCADE,
    PRIMARY KEY (bid, adaptation)
);
CREATE TRIGGER unlearn AFTER DELETE ON adaptation_sources BEGIN
    DELETE FROM adaptations WHERE id = old.adaptation;
END;
CREATE TABLE lessons (
    workspace TEXT NOT NULL,
    channel TEXT NOT NULL,
    {PADDING},
    lesson BLOB NOT NULL,
    PRIMARY KEY (workspace, channel)
);
"""

# An original has no bid between its last piece being written and its revision being saved.
SECOND_TABLES = f"""
CREATE TABLE new_originals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    bid TEXT REFERENCES bids (id) ON DELETE CASCADE,
    hash TEXT NOT NULL,
    size INTEGER NOT NULL,
    created REAL NOT NULL,
    request TEXT,
    {PADDING},
    name TEXT NOT NULL,
    UNIQUE (bid, hash)
);
INSERT INTO new_originals SELECT id, bid, hash, size, created, NULL, name FROM originals;
DROP TABLE originals;
ALTER TABLE new_originals RENAME TO originals;
CREATE TABLE moves (
    bid TEXT PRIMARY KEY REFERENCES bids (id) ON DELETE CASCADE,
    heir TEXT NOT NULL REFERENCES bids (id) ON DELETE CASCADE
);
CREATE INDEX posts_by_bid ON posts (bid);
CREATE TABLE stale_posts (
    workspace TEXT NOT NULL,
    channel TEXT NOT NULL,
    bid TEXT PRIMARY KEY
);
CREATE TABLE marks (
    workspace TEXT NOT NULL,
    channel TEXT NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (workspace, channel, name)
);
"""

AWARD_TABLES = f"""
CREATE TABLE completions (
    bid TEXT PRIMARY KEY REFERENCES bids (id) ON DELETE CASCADE,
    {PADDING},
    completions TEXT NOT NULL
);
CREATE TABLE calendars (
    bid TEXT PRIMARY KEY REFERENCES bids (id) ON DELETE CASCADE,
    {PADDING},
    events TEXT NOT NULL
);
"""
