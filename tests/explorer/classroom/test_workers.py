"""Two real workers behind a real Redis, on the loopback address."""

import json
import os
import shutil
import signal
from contextlib import ExitStack
from itertools import cycle
from urllib.request import urlopen

import pytest
import redis

from benchmarks.servers import GUNICORN, redis_server, running
from explorer.classroom.storage import SETTING
from tests.browser.page import until
from tests.explorer.classroom.room import SCENE, Phone, Teacher, server

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not (shutil.which("redis-server") or os.environ.get("CI")), reason="./test installs Redis"
    ),
]
SPOT = {"serial": 1, "slot": 0, "x": 0.5, "y": 0.25}


def seated(teacher, *phones):
    """As the pages do it: again and again, until it holds."""

    def attempt():
        teacher.publish()
        replies = [phone.attend(serial=0) for phone in phones]
        for letter in teacher.collect().get("letters", []):
            teacher.seat(letter["student"])
        return all(reply["status"] == "seated" for reply in replies)

    return until(attempt, "all to be seated")


def test_a_class_runs_across_two_workers_and_leaves_nothing_in_redis():
    with ExitStack() as stack:
        address, _ = stack.enter_context(redis_server())
        alone = tuple(
            "1" if own == "2" else own for own in GUNICORN
        )  # so that each request's worker is known
        urls = cycle(
            [stack.enter_context(running(alone, os.environ | {SETTING: address}))[0] for _ in range(2)]
        )
        teacher = Teacher(
            lambda route, body: json.load(urlopen(f"{next(urls)}api/{route}", json.dumps(body).encode()))
        )
        seated(teacher, *(phones := [Phone(teacher) for _ in range(4)]))
        teacher.collect()
        for n, phone in enumerate(phones):
            phone.attend(serial=1, spots=[SPOT | {"y": n / 10}], nickname="Robin")
        assert [letter["changes"]["spots"][0]["y"] for letter in teacher.collect()["letters"]] == [
            0,
            0.1,
            0.2,
            0.3,
        ]

        store = redis.Redis.from_url(address)
        assert store.keys("*stream*") and store.keys("*show*")
        teacher.ask("end")
        until(lambda: {phone.attend()["status"] for phone in phones} == {"ended"}, "the end")
        left = {f"svm-explorer:kv:{name}".encode() for name in ("rooms", f"lead:{teacher.code}")}
        until(lambda: set(store.keys()) == left, "the log to go")


@pytest.mark.parametrize("way", ["stopped", "hanging"])
def test_while_redis_is_away_all_are_told_and_the_plane_works(monkeypatch, way):
    with ExitStack() as stack:
        address, pid = stack.enter_context(first := ExitStack()).enter_context(redis_server())
        monkeypatch.setenv(SETTING, address)
        teacher = Teacher(server())
        seated(teacher, phone := Phone(teacher))
        first.close() if way == "stopped" else os.kill(pid, signal.SIGSTOP)
        try:
            assert "Redis is not answering" in teacher.collect()["error"]
            until(lambda: "Redis is not answering" in phone.attend()["message"])
            assert teacher.panel(["boundary"])["drawing"]["lines"][1]
        finally:
            if way == "hanging":
                os.kill(pid, signal.SIGCONT)
        if way == "stopped":
            stack.enter_context(redis_server(int(address.rpartition(":")[2])))
        assert seated(teacher, phone)


def test_a_setting_that_is_no_address_is_named(monkeypatch):
    monkeypatch.setenv(SETTING, "yes")
    post = server()
    assert SETTING in Teacher(post).invitation["error"] and post("link", {"scene": SCENE})["text"]
