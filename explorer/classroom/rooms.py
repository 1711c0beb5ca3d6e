"""Keeps the rooms through which a teacher's page and the students' phones exchange messages.

A room is the server's record of one live class, and is named by the code that students type. It has three
entries in a key-value store, which several server processes may share:

- `lead:CODE` says who leads the class: the teacher's secret as a hash, and which tab is in charge.
- `log:CODE` is the queue of the students' messages. Phones post to it, and the teacher's page collects.
- `show:CODE` is the "show": all that the phones display. The teacher's page publishes it, and phones read.

The key `rooms` lists the open rooms, so that their number can be limited. The teacher's page can write its
entries again, and phones repeat their messages, so losing any entry only delays the class for a moment.
"""

import hmac
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple, TypedDict

from dash import SharedStorageGap

from core.errors import InputError
from explorer.classroom.codes import hash_secret, invitation_key, room_code
from explorer.classroom.show import StoredShow, prepare_show
from explorer.classroom.storage import Storage, StorageUnavailableError
from explorer.classroom.stores.interface import Entry, Store
from explorer.lessons.pictures import LessonPicture
from explorer.scene.protocol.classroom import (
    MAX_ROOMS,
    ROOM_TTL_HOURS,
    CollectReply,
    CollectRequest,
    PublishReply,
    PublishRequest,
    StudentMessage,
    TeacherRequest,
)

# How long a room and its log are kept after their last use, in seconds.
ROOM_TTL_SECONDS = ROOM_TTL_HOURS * 3600.0
LOG_TTL_SECONDS = 60.0
# The store cannot delete a log, but keeps it only as long as its last message says.
CLOSED_LOG_TTL_SECONDS = 1
# For this long, a process answers all phones from the room that it last read from the store.
READ_CACHE_SECONDS = 0.1
# The time of the teacher's last request is written to the store at most this often.
HEARTBEAT_SECONDS = 2.0
# The seconds between two sweeps, which remove expired entries from memory.
SWEEP_INTERVAL_SECONDS = 5.0
# A timestamp that is earlier than any real one.
EPOCH = 0

WRONG_SECRET_MESSAGE = "Only the page that started this class can lead it."


class Leader(TypedDict):
    """The stored record of who leads a room."""

    digest: str  # The hash of the teacher's secret.
    key: str  # The invitation key, which the QR code holds.
    since: float  # When the leading tab took the lead, by its own clock. Of two tabs, the later one leads.
    seen: float  # When that tab last made a request, by the server's clock.
    ended: bool  # Whether the teacher has ended the class.


class Room(NamedTuple):
    """What is needed of a room to answer a phone. It has no show until the teacher's page publishes one."""

    leader: Leader
    show: StoredShow | None


class _CachedRoom(NamedTuple):
    read_at: float  # By `time.monotonic`.
    room: Room


class Rooms:
    """All rooms of a server.

    The teacher's page calls `open`, `collect`, `publish` and `end`. Each of these checks the teacher's
    secret, and creates the room again if the store has lost it. `read` and `post` are called for phones.
    """

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._read_cache: dict[str, _CachedRoom] = {}
        self._codes_to_sweep: set[str] = set()
        self._room_list_lock = threading.Lock()
        self._sweeper_started = threading.Lock()  # Acquired once, and never released.

    def open(self, secret: str) -> str:
        """Open the room that belongs to a teacher's secret, unless it exists, and return its code."""
        with self._storage.access() as store:
            code = room_code(secret)
            # No tab takes the lead by this. The first one to collect or publish will.
            self._check_in(store, code, secret, leading_since=EPOCH)
        return code

    def collect(self, request: CollectRequest) -> CollectReply:
        """Return the students' messages that follow the request's cursor, without waiting for any.

        The cursor is the number of the last message that the teacher's page has. The status "opened" tells
        that page that the room is new or has lost messages, so that it publishes again.
        """
        code = request.code
        with self._storage.access() as store:
            is_reopened = store.get(f"lead:{code}") is None
            leader = self._check_in(store, code, request.secret, request.since)
            if leader["ended"]:
                return CollectReply(status="ended")
            if leader["since"] > request.since:
                return CollectReply(status="displaced")
            try:
                entries = store.subscribe(f"log:{code}", request.cursor or 0).poll(0)
            except SharedStorageGap:
                entries = _skip_to_end_of_log(store, code)
                is_reopened = True

        cursor = request.cursor
        messages = []
        for number, message in entries:
            cursor = number
            if message:  # The server's own markers in the log are empty.
                messages.append(message)
        return CollectReply(status="opened" if is_reopened else "leading", cursor=cursor, letters=messages)

    def publish(
        self, request: PublishRequest, pictures: Mapping[str, LessonPicture] | None = None
    ) -> PublishReply:
        """Replace what the phones display, unless the class has ended or another tab now leads it."""
        with self._storage.access() as store:
            leader = self._check_in(store, request.code, request.secret, request.since)
        show = prepare_show(request, pictures or {})
        if not leader["ended"] and leader["since"] == request.since:
            with self._storage.access() as store:
                store.set(f"show:{request.code}", show, ROOM_TTL_SECONDS)
            self._read_cache.pop(request.code, None)
        return PublishReply(pace=show["pace"])

    def end(self, request: TeacherRequest) -> CollectReply:
        """End a class and drop its data. Only the fact that it ended stays, for phones that wake up later."""
        with self._storage.access() as store:
            leader = self._check_in(store, request.code, request.secret, request.since)
            self._close(store, request.code, leader)
        # A request that was already under way may still write to the room, so it is closed a second time.
        timer = threading.Timer(HEARTBEAT_SECONDS, self._close_again, [request.code, leader])
        timer.daemon = True
        timer.start()
        return CollectReply(status="ended")

    def read(self, code: str) -> Room | None:
        """Return the room with this code, or None. It may be `READ_CACHE_SECONDS` out of date."""
        cached = self._read_cache.get(code)
        if cached is not None and time.monotonic() <= cached.read_at + READ_CACHE_SECONDS:
            return cached.room

        with self._storage.access() as store:
            leader = store.get(f"lead:{code}")
            if leader is None:
                return None
            room = Room(leader, store.get(f"show:{code}"))
        self._read_cache[code] = _CachedRoom(time.monotonic(), room)
        self._start_sweeper()
        return room

    def post(self, code: str, message: StudentMessage) -> None:
        """Append a student's message to the room's log, for the teacher's page to collect."""
        with self._storage.access() as store:
            store.publish(f"log:{code}", message.model_dump(mode="json"), LOG_TTL_SECONDS)

    def _check_in(self, store: Store, code: str, secret: str, leading_since: float) -> Leader:
        """Check the teacher's secret, record that their tab is there, and return the room's leader.

        `leading_since` is when the calling tab took the lead. It becomes the leader unless another tab took
        the lead later. A room that is missing is created.
        """
        leader: Leader | None = store.get(f"lead:{code}")
        secret_digest = hash_secret("lead", secret)
        now = time.time()

        if leader is None:
            is_teacher = code == room_code(secret)
        else:
            is_teacher = hmac.compare_digest(leader["digest"], secret_digest)
        if not is_teacher:
            raise InputError(WRONG_SECRET_MESSAGE)

        if leader is not None:
            is_displaced = leading_since < leader["since"]
            was_just_seen = leading_since == leader["since"] and now < leader["seen"] + HEARTBEAT_SECONDS
            if leader["ended"] or is_displaced or was_just_seen:
                return leader

        self._update_room_list(store, code, last_used=now, is_new=leader is None)
        leader = Leader(
            digest=secret_digest, key=invitation_key(secret), since=leading_since, seen=now, ended=False
        )
        store.set(f"lead:{code}", leader, ROOM_TTL_SECONDS)
        return leader

    def _update_room_list(self, store: Store, code: str, last_used: float, is_new: bool = False) -> None:
        """Record when a room was last used. Raise `InputError` if it is new and the server is full.

        Two workers can overwrite each other's entry. The teacher's next heartbeat writes it again.
        """
        with self._room_list_lock:
            listed_rooms: dict[str, float] = store.get("rooms", {})
            oldest_allowed = time.time() - ROOM_TTL_SECONDS
            open_rooms = {other: used for other, used in listed_rooms.items() if used > oldest_allowed}
            other_room_count = len(open_rooms.keys() - {code})
            if is_new and other_room_count >= MAX_ROOMS:
                raise InputError(
                    f"This server already holds {MAX_ROOMS} classes, which is the limit. End one, or "
                    f"restart the app. A class also ends {ROOM_TTL_HOURS} hours after its last use."
                )
            store.set("rooms", open_rooms | {code: last_used}, ROOM_TTL_SECONDS)
        self._codes_to_sweep.add(code)
        self._start_sweeper()

    def _close(self, store: Store, code: str, leader: Leader) -> None:
        """Mark the class as ended, and remove its show and its log."""
        store.set(f"lead:{code}", leader | {"ended": True}, ROOM_TTL_SECONDS)
        self._update_room_list(store, code, last_used=EPOCH)  # So it no longer counts as open.
        store.delete(f"show:{code}")
        store.publish(f"log:{code}", None, CLOSED_LOG_TTL_SECONDS)
        self._read_cache.pop(code, None)

    def _close_again(self, code: str, leader: Leader) -> None:
        with suppress(StorageUnavailableError), self._storage.access() as store:
            self._close(store, code, leader)

    def _start_sweeper(self) -> None:
        """Start the thread that sweeps for as long as the process lives, unless it is already running."""

        def sweep_forever() -> None:
            while True:
                time.sleep(SWEEP_INTERVAL_SECONDS)
                self._sweep()

        if self._sweeper_started.acquire(blocking=False):
            threading.Thread(target=sweep_forever, daemon=True).start()

    def _sweep(self) -> None:
        """Remove expired data from memory, so that no student's data stays there when requests stop.

        A store in memory drops what has expired only when it is used, so this reads a log and each room.
        """
        self._read_cache.clear()
        with suppress(StorageUnavailableError), self._storage.access() as store:
            store.subscribe("log:")
            for code in list(self._codes_to_sweep):
                if store.get(f"show:{code}") is None and store.get(f"lead:{code}") is None:
                    self._codes_to_sweep.discard(code)


def _skip_to_end_of_log(store: Store, code: str) -> list[Entry]:
    """Append an empty marker to a log and read it back, since its number tells where the log now ends.

    This is how the teacher's page goes on after messages were lost. The phones will repeat those.
    """
    subscription = store.subscribe(f"log:{code}")
    store.publish(f"log:{code}", None, LOG_TTL_SECONDS)
    return subscription.poll(0)
