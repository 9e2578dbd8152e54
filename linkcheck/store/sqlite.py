"""The store as an SQLite file. docs/store.md describes its format."""

import asyncio
import json
import sqlite3
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from linkcheck.files.writing import check_writable, hand_over, make_folders
from linkcheck.model.errors import UsageError
from linkcheck.model.outcomes import Failure, Job, Outcome, Reply, Want, is_temporary
from linkcheck.model.reasons import Reason
from linkcheck.options.secrets import Secrets
from linkcheck.options.settings import Settings
from linkcheck.options.targets import Targets
from linkcheck.store.records import WANTS, from_record, to_record
from linkcheck.store.runs import PROVED, SESSION, Run
from linkcheck.store.store import Lasting, LinksOf, Store

APPLICATION_ID = int.from_bytes(b"LnkC")
_SAVE_EVERY_SECONDS = 1
# Each takes a store from one format to the next, beginning with an empty file. A released one must never change.
_MIGRATIONS = (
    f"""
    PRAGMA application_id = {APPLICATION_ID};
    -- A SHA-256 digest of each setting of the unfinished run. "started" holds its time, and "session" 32 bits of a
    -- digest of its random cookies, or "proved".
    CREATE TABLE run (setting TEXT PRIMARY KEY, digest TEXT NOT NULL);
    -- That run's results. want says how much of the body was needed.
    CREATE TABLE progress (url TEXT, want INTEGER, record TEXT NOT NULL, PRIMARY KEY (url, want));
    -- Each hop of a working link. leave holds the values of --insecure and --allow-private, which must match.
    CREATE TABLE working (url TEXT PRIMARY KEY, leave TEXT NOT NULL, checked REAL NOT NULL, record TEXT NOT NULL);
    """,
    """
    -- Each finding of the last run, by a digest of its targets.
    CREATE TABLE history (
        targets TEXT, url TEXT, trouble TEXT NOT NULL, since TEXT NOT NULL, runs INTEGER NOT NULL,
        PRIMARY KEY (targets, url)
    );
    """,
)
FORMAT_VERSION = len(_MIGRATIONS)


class SqliteStore(Store):
    def __init__(self, path: Path, settings: Settings, targets: Targets, secrets: Secrets) -> None:
        super().__init__()
        self._path, self._secrets = path, secrets
        self._oldest = time.time() - settings.cache_ttl
        # A link that worked unverified, or on a private address, says nothing to a stricter run.
        self._permissions = json.dumps({"insecure": settings.insecure, "allow-private": settings.allow_private})
        self._unsaved: list[tuple[str, int, str]] = []
        self._alarm: asyncio.TimerHandle | None = None
        self._broken = False
        self._is_resumed = False
        run = Run(settings, targets)
        # Runs of other targets may share the store, and keep histories of their own.
        self._targets = run.shape["targets"]
        _refuse_if_foreign(path)
        try:
            make_folders(path)
            is_new = not path.exists()
            self._database = sqlite3.connect(path, timeout=0)
            if is_new:
                hand_over(path)
        except (OSError, sqlite3.Error) as error:
            raise UsageError(f"cannot open the store {path}: {error}.") from None
        try:
            self._begin(run, settings.resume)
        except BaseException:
            self._database.close()
            raise

    def recall(self, job: Job, links_of: LinksOf) -> Outcome | None:
        if job.own and not self._is_resumed:
            return None
        with self._guarded():
            query = "SELECT want, record FROM progress WHERE url = ? ORDER BY want = ? DESC"
            for want, record in self._database.execute(query, (job.url, WANTS[job.want])).fetchall():
                # Whether another host's anchors are read at once, or afterwards, depends on the order of the crawl.
                if want == WANTS[job.want] or (want, job.want) == (WANTS[Want.ANCHORS], Want.STATUS):
                    outcome = from_record(record, job.url, links_of)
                    # Trouble that the stopped run met, and that may well have stopped it, is asked about again.
                    return None if outcome is None or is_temporary(outcome) else outcome
            if not job.own and job.want <= Want.ANCHORS:
                return self._recall_working(job, links_of)
        return None

    def remember(self, job: Job, outcome: Outcome) -> None:
        if record := self._record_of(job.url, outcome):
            self._unsaved.append((job.url, WANTS[job.want], record))
            self._alarm = self._alarm or asyncio.get_running_loop().call_later(_SAVE_EVERY_SECONDS, self._save)

    def note_the_login(self, *, held: bool) -> None:
        self._save()
        with self._guarded(), self._database:
            if held:
                self._database.execute("REPLACE INTO run VALUES (?, ?)", (SESSION, PROVED))
            else:
                self._forget_progress()

    def finish(self, working: Iterable[tuple[str, Reply]], *, complete: bool) -> None:
        self._save()
        now = time.time()
        records = (
            (url, self._record_of(url, reply._replace(cookies=()))) for url, reply in working if not reply.remembered
        )
        rows = [(url, self._permissions, now, record) for url, record in records if record]
        with self._guarded(), self._database:
            self._database.execute("DELETE FROM working WHERE checked < ?", (self._oldest,))
            self._database.executemany("REPLACE INTO working VALUES (?, ?, ?, ?)", rows)
            if complete:
                self._forget_progress()
        if complete:
            with self._guarded():
                self._database.execute("VACUUM")

    def history_of(self, name: str, trouble: str) -> tuple[str, int] | None:
        query = "SELECT since, runs FROM history WHERE targets = ? AND url = ? AND trouble = ? AND since = date(since)"
        with self._guarded():
            row = self._database.execute(query, (self._targets, self._key(name), trouble)).fetchone()
            return row if row and isinstance(row[1], int) else None
        return None

    def rate_limited(self) -> Counter[str]:
        query = "SELECT CAST(url AS TEXT), CAST(runs AS INTEGER) FROM history WHERE targets = ? AND trouble = ?"
        with self._guarded():
            return Counter(dict(self._database.execute(query, (self._targets, Reason.RATE_LIMITED))))
        return Counter()

    def keep_histories(self, findings: Iterable[Lasting], unasked: Iterable[str], *, complete: bool) -> None:
        kept = set(map(self._key, unasked))
        rows = [(self._targets, self._key(name), *rest) for name, *rest in findings]
        with self._guarded(), self._database:
            if complete:
                names = self._database.execute("SELECT url FROM history WHERE targets = ?", (self._targets,))
                ended = [(self._targets, name) for (name,) in names if str(name).partition("#")[0] not in kept]
                self._database.executemany("DELETE FROM history WHERE targets = ? AND url = ?", ended)
            self._database.executemany("REPLACE INTO history VALUES (?, ?, ?, ?, ?)", rows)

    def close(self) -> None:
        self._save()
        self._database.close()

    def _begin(self, run: Run, resume: bool) -> None:
        database = self._database
        try:
            database.execute("PRAGMA locking_mode = EXCLUSIVE")  # Held until the run ends, however it ends.
            # It would write all the progress twice more, and the VACUUM after a complete run removes that anyway.
            database.execute("PRAGMA secure_delete = OFF")
            (version,) = database.execute("PRAGMA user_version").fetchone()
            for reached, script in enumerate(_MIGRATIONS[version:], version + 1):
                database.executescript(f"BEGIN; {script} PRAGMA user_version = {reached}; COMMIT;")
            database.executescript("BEGIN EXCLUSIVE; COMMIT;")
            saved = dict(database.execute("SELECT setting, digest FROM run"))
            if resume and saved:
                if changed := run.settings_changed_since(saved):
                    raise UsageError(
                        f"cannot resume: the run in {self._path} had other {' and '.join(changed)}. "
                        "Use the same as then, or leave out --resume to start afresh."
                    )
                objection = run.objection_to(saved)
                self._is_resumed = objection is None
                if objection:
                    self.hints.append(f"Started afresh, since the progress in {self._path} {objection}.")
            with database:
                if not self._is_resumed:
                    self._forget_progress()
                database.executemany("INSERT OR IGNORE INTO run VALUES (?, ?)", run.rows())
                database.execute("REPLACE INTO run VALUES (?, ?)", (SESSION, run.session))
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise UsageError(
                    f"the store {self._path} is in use by another run. Wait, or use another file."
                ) from None
            raise UsageError(f"cannot use the store {self._path}: {error}.") from None

    def _key(self, name: str) -> str:
        return self._secrets.hide(name).encode(errors="replace").decode()

    def _recall_working(self, job: Job, links_of: LinksOf) -> Reply | None:
        query = "SELECT record FROM working WHERE url = ? AND leave = ? AND checked > ?"
        row = self._database.execute(query, (job.url, self._permissions, self._oldest)).fetchone()
        reply = from_record(row[0], job.url, links_of) if row else None
        if not isinstance(reply, Reply) or (job.want is Want.ANCHORS and reply.lacks_anchors):
            return None
        return reply._replace(remembered=True)

    def _record_of(self, url: str, outcome: Outcome) -> str | None:
        """Return what to save. What holds a secret is not saved, and so is requested again."""
        if self._broken or isinstance(outcome, Failure) or (isinstance(outcome, Reply) and outcome.cookies):
            return None
        record = to_record(outcome)
        return None if record is None or self._secrets.appear_in(f"{url} {record}") else record

    def _save(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        rows, self._unsaved, self._alarm = self._unsaved, [], None
        if rows and not self._broken:
            with self._guarded(), self._database:
                self._database.executemany("REPLACE INTO progress VALUES (?, ?, ?)", rows)

    def _forget_progress(self) -> None:
        self._database.execute("DELETE FROM run")
        self._database.execute("DELETE FROM progress")

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """A store that fails, as on a full disk, costs the run its memory and not its result."""
        try:
            yield
        except sqlite3.Error as error:
            if not self._broken:
                self.hints.append(f"The store {self._path} failed: {error}. The run went on without saving to it.")
            self._broken = True


def _refuse_if_foreign(path: Path) -> None:
    """Look at the header before SQLite does, since merely opening a database may change it."""
    check_writable(path)
    try:
        with path.open("rb") as file:
            header = file.read(100)
    except FileNotFoundError:
        return
    except OSError as error:
        raise UsageError(f"cannot open the store {path}: {error.strerror}.") from None
    if header and not (header.startswith(b"SQLite format 3\0") and int.from_bytes(header[68:72]) == APPLICATION_ID):
        raise UsageError(f"{path} is not a store of linkcheck's, and was left untouched. Name another file.")
    if int.from_bytes(header[60:64]) > FORMAT_VERSION:
        raise UsageError(f"the store {path} is from a newer linkcheck, and was left untouched. Upgrade, or delete it.")
