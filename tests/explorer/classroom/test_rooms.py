import base64
import json
import time
from urllib.parse import parse_qs, urlsplit

import pytest

from explorer.classroom import rooms, storage, throttle
from explorer.plane import models
from explorer.scene.protocol.classroom import MAX_ROOMS, MAX_STUDENTS
from tests.explorer.classroom.room import SCENE, Phone, Teacher, has_boundary, marks_in, server, unzipped

SPOT = {"serial": 1, "slot": 0, "x": 0.5, "y": 0.25}
POLL = {"round": "1", "kind": "number", "text": "?", "choices": [], "right": 1, "solution": "it is 4711"}


@pytest.fixture
def teacher():
    return Teacher(server())


@pytest.fixture
def clock(monkeypatch):
    """The throttles' time, which stands still unless a test moves it."""
    now = [0.0]
    monkeypatch.setattr(throttle, "time", type("Clock", (), {"monotonic": lambda: now[0]}))
    return now


def key_of(teacher):
    return parse_qs(urlsplit(teacher.invitation["link"]).fragment)["key"][0]


def test_without_a_class_the_storage_is_not_touched(monkeypatch):
    monkeypatch.setattr(storage, "MemoryStore", lambda *_: pytest.fail("the storage was started"))
    assert server()("link", {"scene": SCENE})["text"]


@pytest.mark.parametrize(
    ("page", "shared", "address"),
    [
        ("http://127.0.0.1:8050/", None, None),
        ("http://localhost:8050/", None, None),
        ("http://[::1]:8050/", None, None),
        ("http://127.0.0.1:8050/", "http://192.0.2.1:8050/", "192.0.2.1:8050/join"),
        ("https://svm.example/course/", None, "https://svm.example/course/join"),
    ],
)
def test_an_invitation_names_an_address_that_phones_can_reach_or_says_that_there_is_none(
    page, shared, address
):
    invitation = server(network_url=shared)("invite", {"secret": "s" * 28, "address": page})
    assert (invitation["address"] if invitation["is_reachable"] else None) == address


def test_a_change_reaches_the_teacher_until_it_has_been_seen(teacher):
    phone = Phone(teacher, code=f" {teacher.code.lower()[:2]}-{teacher.code[2:]}")
    (student,) = teacher.admit(phone)
    assert phone.attend(serial=1, spots=[SPOT])["seat"]["serial"] == 0
    (letter,) = teacher.collect()["letters"]
    assert (letter["student"], letter["changes"]["spots"]) == (student, [SPOT])
    teacher.seat(student, 1)
    teacher.publish()
    assert phone.attend(serial=1, spots=[SPOT])["seat"]["serial"] == 1
    assert teacher.collect()["letters"] == []


def test_a_phone_is_sent_only_the_parts_that_have_changed(teacher):
    teacher.admit(phone := Phone(teacher))
    seen = {name: edition for name, (edition, _) in phone.attend()["parts"].items()}
    teacher.publish(frozen=True)
    assert (len(seen), list(phone.attend(seen)["parts"])) == (5, ["task"])


@pytest.mark.parametrize("route", ["collect", "publish", "end"])
@pytest.mark.parametrize("restarted", [False, True])
def test_only_the_teachers_secret_steers(teacher, route, restarted):
    teacher.publish()
    teacher.secret = key_of(teacher) * 2
    teacher.post = server() if restarted else teacher.post
    reply = teacher.ask("end") if route == "end" else getattr(teacher, route)()
    assert reply["error"] == rooms.WRONG_SECRET_MESSAGE


def test_a_phone_learns_no_secret_and_nothing_of_the_others(teacher):
    mine, other = Phone(teacher), Phone(teacher)
    _, student = teacher.admit(mine, other)
    other.attend(serial=1, nickname="Robin")
    teacher.seat(student, 1, answer={"serial": 1, "round": "1", "number": "31415"})
    teacher.publish()
    reply = mine.attend()
    told = json.dumps([reply["seat"], *map(unzipped, reply["parts"].values()), teacher.invitation])
    assert [
        own for own in (teacher.secret, student, other.fields["token"], "Robin", '"31415"') if own in told
    ] == []


@pytest.mark.parametrize("stage", ["open", "tally", "answer"])
def test_the_answer_reaches_a_phone_only_when_it_is_revealed(teacher, stage):
    (student,) = teacher.admit(phone := Phone(teacher))
    teacher.seat(student, marked={"given": "1", "right": False, "reason": "it is 4711"})
    teacher.publish(poll=POLL | {"stage": stage}, place={"name": "margin", "step": 1})
    reply = phone.attend()
    task = unzipped(reply["parts"]["task"])
    told = task["poll"]["right"], task["poll"]["solution"], task["place"], reply["seat"]["marked"]
    assert list(map(bool, told)) == [stage == "answer"] * 4


@pytest.mark.parametrize("visible", [["points"], ["points", "ghost"]])
def test_a_pinned_boundary_reaches_a_phone_only_while_it_is_on_screen(teacher, visible):
    teacher.admit(phone := Phone(teacher))
    ghost = {"x": [0, 1], "y": [0, 1]}

    teacher.publish([teacher.panel(visible)], scene=SCENE | {"panels": [{"ghost": ghost}]})

    (panel,) = unzipped(phone.attend()["parts"]["plane"])["scene"]["panels"]
    assert panel["ghost"] == (ghost if "ghost" in visible else None)


def test_layers_that_are_hidden_do_not_reach_a_phone(teacher):
    teacher.admit(phone := Phone(teacher))

    def arrays_received(*visible):
        """Return the layer and the field of each packed array that reaches the phone and is not all 0."""
        teacher.publish([teacher.panel(visible)])
        (panel,) = unzipped(phone.attend()["parts"]["plane"])["panels"]
        return [
            f"{layer['name']} {field}"
            for layer in panel["layers"]
            for mark in layer["marks"]
            for field in ("vertices", "levels", "codes", "alpha")
            if any(base64.b64decode(mark.get(field, "")))
        ]

    assert arrays_received("points") == []
    assert arrays_received("boundary", "field") == ["boundary vertices", "field levels"]
    assert arrays_received("boundary", "field", "margins", "support") == [
        "support codes",
        "support alpha",
        "margins vertices",
        "margins vertices",
        "boundary vertices",
        "field levels",
    ]


@pytest.mark.parametrize(
    ("visible", "received"),
    [(["points"], ["view"]), (["points", "support"], ["points", "support", "view"])],
)
def test_a_phone_learns_which_points_were_left_out_only_with_the_support_vectors(teacher, visible, received):
    teacher.admit(phone := Phone(teacher))
    roles = {"kind": "roles", "codes": base64.b64encode(bytes([3] * 40)).decode()}
    layers = [
        {"name": "points", "forced": False, "marks": [roles]},
        {"name": "support", "forced": False, "marks": []},
        {"name": "slack", "forced": True, "marks": []},
        {"name": "view", "forced": True, "marks": []},
    ]
    teacher.publish([teacher.panel(visible) | {"layers": layers}])
    (panel,) = unzipped(phone.attend()["parts"]["plane"])["panels"]
    assert [layer["name"] for layer in panel["layers"]] == received


def test_a_drawing_whose_roles_are_not_base64_is_refused_with_a_message(teacher):
    panel = teacher.panel(["points"])
    marks_in(panel, "support")[0]["codes"] = "A"
    assert teacher.publish([panel])["error"] == "The picture for the phones is damaged. Reload this page."


def test_a_change_is_fitted_once_however_many_watch(teacher, monkeypatch):
    fitted, solve = [], models.solve_together
    monkeypatch.setattr(
        models, "solve_together", lambda svms, *more: fitted.extend(svms) or solve(svms, *more)
    )
    monkeypatch.setitem(SCENE, "panels", [SCENE["panels"][0] | {"C": 4.711}])
    phones = [Phone(teacher) for _ in range(50)]
    teacher.admit(*phones, panels=[teacher.panel(["boundary"])])
    assert all(has_boundary(unzipped(phone.attend()["parts"]["plane"])["panels"][0]) for phone in phones)
    assert len(fitted) == 1


def test_a_slides_words_stay_text_and_its_formulas_are_typeset(teacher):
    words = [
        {"kind": "step-title", "text": "<i>a", "whereabouts": "<u>"},
        {"kind": "prose", "markdown": "**b** <img src=x> ![](y) [l](javascript:z) $a<b_1 * c_2 * d$"},
    ]
    teacher.admit(phone := Phone(teacher), words=words)
    html = unzipped(phone.attend()["parts"]["words"])
    assert "<strong>b</strong>" in html
    assert 'data-tex="a&lt;b_1 * c_2 * d"><math>' in html
    assert [own for own in ("<i>", "<u>", "<img src", 'href="javascript') if own in html] == []


def test_html_that_the_teachers_page_sends_does_not_reach_a_phone(teacher):
    prose = {"kind": "prose", "markdown": "honest", "html": "<img src=x>"}
    line = {"kind": "derived", "formula": prose, "value": "", "letters": 0, "reason": prose}
    teacher.admit(phone := Phone(teacher), words=[prose, line])
    html = unzipped(phone.attend()["parts"]["words"])
    assert html.count("honest") == 3
    assert "<img" not in html


def test_a_slide_with_too_many_words_is_not_typeset_for_phones(teacher):
    teacher.admit(phone := Phone(teacher), words=[{"kind": "prose", "markdown": "$x$ " * 1000}] * 100)
    assert "too much for a phone" in unzipped(phone.attend()["parts"]["words"])


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"nickname": "n" * 31}, "the limit is 30"),
        ({"spots": [SPOT | {"slot": 3}]}, "less than 3"),
        ({"spots": [SPOT | {"x": "left"}]}, "must be a number"),
        ({"nickname": "n" * 2100}, "2 kB"),
        ({"answer": {"serial": 1, "round": "1", "choice": 10**21}}, "less than"),
        ({"student": "another"}, "no field"),
    ],
)
def test_a_bad_message_is_refused_with_its_cause_and_the_room_goes_on(teacher, changes, cause):
    teacher.admit(phone := Phone(teacher))
    assert cause in phone.attend(serial=1, **changes)["error"]
    assert (teacher.collect()["letters"], phone.attend()["status"]) == ([], "seated")


def test_points_stay_in_view_and_a_nickname_on_its_line(teacher):
    teacher.admit(phone := Phone(teacher))
    phone.attend(serial=1, spots=[SPOT | {"x": 1e90}], nickname=" a\n\u202eb\x00 👩\u200d🎓 ")
    changes = teacher.collect()["letters"][0]["changes"]
    assert (changes["spots"][0]["x"], changes["nickname"]) == (SCENE["window"]["x"][1], "a b 👩\u200d🎓")


def test_an_answer_that_is_no_number_is_sent_back(teacher):
    teacher.admit(phone := Phone(teacher), poll=POLL | {"stage": "open"})
    reply = phone.attend(serial=1, answer={"serial": 1, "round": "1", "number": "many"})
    assert "must be a number" in reply["rejected"]
    assert teacher.collect()["letters"][0]["changes"]["answer"] is None


def test_a_student_who_sends_too_fast_waits_alone(teacher, clock):
    teacher.admit(eager := Phone(teacher), calm := Phone(teacher))
    clock[0] += 1
    assert [eager.attend()["status"] for _ in range(11)] == ["seated"] * 10 + ["waiting"]
    assert "10 messages a second" in eager.attend()["message"] and calm.attend()["status"] == "seated"
    clock[0] += 0.1
    assert eager.attend()["status"] == "seated"


def test_wrong_codes_are_throttled_but_the_class_behind_that_address_gets_in(teacher, clock):
    teacher.admit(seated := Phone(teacher))
    guesses = [Phone(teacher, code=f"A{n}").attend()["status"] for n in range(120)]
    assert guesses == ["unknown"] * 100 + ["waiting"] * 20
    typing = Phone(teacher)
    assert "Too many wrong codes" in typing.attend(serial=0)["message"]
    assert seated.attend()["status"] == "seated"
    assert len(teacher.admit(*(Phone(teacher, key=key_of(teacher)) for _ in range(400)))) == 400
    clock[0] += 1
    assert len(teacher.admit(typing)) == 1


def test_a_whole_class_may_type_the_code_and_wait_for_a_restarted_server(teacher, clock):
    phones = [Phone(teacher) for _ in range(300)]
    teacher.post = server()
    assert {phone.attend(serial=0)["status"] for phone in phones} == {"unknown"}
    assert teacher.collect()["status"] == "opened"
    assert len(teacher.admit(*phones)) == 300


def test_a_locked_or_full_room_and_a_removed_student_are_told_so(teacher):
    (student,) = teacher.admit(inside := Phone(teacher))
    teacher.publish(locked=True)
    assert "locked" in Phone(teacher).attend(serial=0)["message"] and inside.attend()["status"] == "seated"
    for n in range(MAX_STUDENTS - 1):
        teacher.seat(str(n))
    teacher.publish()
    assert "limit is 500" in Phone(teacher).attend(serial=0)["message"]
    teacher.seat(student, removed=True)
    teacher.publish()
    reply = inside.attend(serial=1, spots=[SPOT])
    assert ("removed" in reply["message"], reply["parts"], teacher.collect()["letters"]) == (True, {}, [])


def test_a_server_holds_twenty_rooms(teacher):
    others = [Teacher(teacher.post) for _ in range(MAX_ROOMS)]
    assert "already holds 20" in others[-1].invitation["error"] and others[-2].code
    teacher.ask("end")
    assert Teacher(teacher.post).code


def test_a_teacher_who_has_fallen_behind_goes_on_from_the_end(monkeypatch):
    monkeypatch.setattr(storage, "MAX_LOG_MESSAGES", 4)
    teacher = Teacher(server())
    teacher.admit(phone := Phone(teacher))
    for serial in range(1, 8):
        phone.attend(serial=serial)
    assert teacher.collect()["letters"] == []
    phone.attend(serial=7)
    assert [letter["changes"]["serial"] for letter in teacher.collect()["letters"]] == [7]


def test_of_two_tabs_the_later_leads(teacher):
    teacher.admit(phone := Phone(teacher))
    teacher.since = 2
    teacher.publish(frozen=True)
    teacher.since = 1
    teacher.publish(frozen=False)
    assert teacher.collect()["status"] == "displaced" and unzipped(phone.attend()["parts"]["task"])["frozen"]


@pytest.mark.slow
@pytest.mark.parametrize("how", ["ended", "expired"])
def test_nothing_of_a_student_is_kept_after_the_room(monkeypatch, how):
    made, make = [], storage.MemoryStore
    monkeypatch.setattr(storage, "MemoryStore", lambda *given: made.append(make(*given)) or made[-1])
    monkeypatch.setattr(rooms, "SWEEP_INTERVAL_SECONDS", 0.2)
    for name in ("ROOM_TTL_SECONDS", "LOG_TTL_SECONDS") * (how == "expired"):
        monkeypatch.setattr(rooms, name, 4.0)
    teacher = Teacher(server())
    (student,) = teacher.admit(phone := Phone(teacher))
    (store,) = made

    def held():
        with store._lock:  # A cache's own repr would hide what has expired but is still in memory.
            return repr([vars(store._values), vars(store._topics)])

    assert student in held()
    if how == "ended":
        teacher.ask("end")
    deadline = time.monotonic() + 60
    while student in held():
        assert time.monotonic() < deadline
        time.sleep(0.1)
    assert phone.attend()["status"] == ("ended" if how == "ended" else "unknown")
