"""The real server, spoken to without a browser."""

import gzip
import http.client
import itertools
import json
import mimetypes
import re
import socket
import sys
from contextlib import ExitStack, closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from narrator.games import all_games
from narrator.table.protocol import commands
from phone_ui.guards import LARGEST_BODY, Limits
from phone_ui.server import CONNECTIONS, CONNECTIONS_AN_ADDRESS
from tests.live import FastClock, live_table
from tests.party import NAMES
from tests.process import ROOT, Client


@pytest.fixture
def limits_clock():
    return FastClock(0)


@pytest.fixture
def live(tmp_path, limits_clock):
    with live_table(tmp_path, limits=Limits(limits_clock)) as live:
        yield live


@pytest.fixture
def client(live):
    return Client(live.port)


@pytest.mark.parametrize("path", ["/", "/join/ABCD", "/table"])
def test_pages_come_with_a_strict_policy_and_no_secret(live, client, path):
    connection, response = client.open("GET", path)
    with closing(connection):
        assert response.status == 200 and live.host_key.encode() not in response.read()
        policy = response.headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy and "unsafe" not in policy


def test_a_page_is_compressed_and_has_an_emblem_for_every_role(live):
    with closing(http.client.HTTPConnection("127.0.0.1", live.port)) as connection:
        connection.request("GET", "/", headers={"Accept-Encoding": "gzip"})
        page = gzip.decompress(connection.getresponse().read()).decode()
    roles = {role for game in all_games().values() for role in game.role_titles()}
    assert roles | {"other"} <= set(re.findall(r'id="emblem-(\w+)"', page))


def test_views_are_never_compressed_since_their_padding_hides_their_length(live):
    headers = {"Accept-Encoding": "gzip", "Authorization": f"Bearer {live.host_key}"}
    with closing(http.client.HTTPConnection("127.0.0.1", live.port)) as connection:
        connection.request("GET", "/api/events", headers=headers)
        assert connection.getresponse().readline().startswith(b"data: {")


def test_files_have_their_types_whatever_the_system_calls_them(tmp_path):
    static = ROOT / "phone_ui" / "static"
    one_of_each = {path.suffix: path.relative_to(static).as_posix() for path in static.rglob("[!.]*.*")}
    for suffix in one_of_each:
        mimetypes.add_type("text/plain", suffix)  # as Python does with what it finds in Windows' registry
    served = {}
    with live_table(tmp_path) as live:
        for suffix, path in one_of_each.items():
            connection, response = Client(live.port).open("GET", f"/static/{path}")
            with closing(connection):
                served[suffix] = response.headers.get_content_type()
    assert (served[".js"], served[".css"], served[".svg"]) == ("text/javascript", "text/css", "image/svg+xml")
    assert {suffix for suffix in served if served[suffix] == "text/plain"} == {".txt"}


@pytest.mark.parametrize("path", ["/api/events", "/api/qr.svg", "/api/setup", "/api/relay"])
@pytest.mark.parametrize("token", ["", "guess", "é"])
def test_nothing_is_told_without_a_token(client, path, token):
    assert client.request("GET", path, token)[0] == 401


def test_a_seat_gets_neither_the_code_nor_the_controls(live, client):
    token = client.join(live.code, "Ada")
    assert "join" not in client.view(token) and client.view(live.host_key)["join"]["code"] == live.code
    assert client.request("GET", "/api/qr.svg", token)[0] == 403
    assert client.post("/api/act", token, do="add_bot") == (
        403,
        {"error": "Only the host can do that.", "kind": None},
    )


def test_a_refusal_that_a_page_acts_on_names_its_kind(live, client):
    client.join(live.code, "Ada")
    asking = {"name": "Ada", "ticket": "another phone's ticket"}
    assert client.post("/api/join", code="0000", **asking)[1]["kind"] == "wrong_code"
    assert client.post("/api/join", code=live.code, **asking)[1]["kind"] == "name_taken"
    assert client.post("/api/join", code=live.code, claim=True, **asking)[1]["kind"] == "waiting"


def test_no_page_can_pose_as_the_microphone(live, client):
    assert "did not understand" in client.act(live.host_key, "heard_confirm", yes=True)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "table.test:1"}, 200),
        ({"Host": "192.168.1.20:8642", "Origin": "http://192.168.1.20:8642"}, 200),
        ({"Host": "localhost"}, 200),
        ({"Host": "elsewhere.test"}, 403),
        ({"Host": "table.test.elsewhere.test"}, 403),
        ({"Origin": "http://elsewhere.test"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_a_foreign_host_or_origin_is_refused(live, client, headers, status):
    assert client.request("POST", "/api/act", live.host_key, '{"do": "add_bot"}', **headers)[0] == status


def test_guessing_the_code_is_slowed_and_the_seated_play_on(live, client, limits_clock):
    token = client.join(live.code, "Ada")

    def guess(code):
        return client.post("/api/join", code=code, name="Zed", ticket="t" * 20)[0]

    assert [guess("AAAA") for _ in range(26)] == [403] * 25 + [429]
    assert guess(live.code) == 429 and client.act(token, "tap") is None
    limits_clock.jump(10)
    assert guess(live.code) == 200


def test_a_runaway_phone_is_refused_and_starves_nobody(live, client):
    runaway, other = client.join(live.code, "Ada"), client.join(live.code, "Ben")
    client.act(other, "tap")
    assert [client.post("/api/act", runaway, do="tap")[0] for _ in range(70)][-1] == 429
    assert [client.post("/api/act", f"guess {n}", do="tap")[0] for n in range(70)][-1] == 429
    assert client.act(other, "tap") is None


def test_an_over_long_body_is_refused(live, client):
    status, body = client.request("POST", "/api/act", live.host_key, b" " * (LARGEST_BODY + 1))
    assert status == 413 and b"4 MB at most" in body


def test_a_seats_fourth_stream_ends_its_first(live, client):
    token = client.join(live.code, "Ada")
    with ExitStack() as closing_all:
        streams = [client.open("GET", "/api/events", token) for _ in range(4)]
        for connection, _ in streams:
            closing_all.callback(connection.close)
        assert streams[0][1].read().startswith(b"data: ")
        assert streams[3][1].readline().startswith(b"data: ")


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address, and many open files")
def test_one_device_cannot_take_all_the_connections(live, client):
    token = client.join(live.code, "Ada")
    with ExitStack() as idle:
        hogs = [
            idle.enter_context(socket.create_connection(("127.0.0.1", live.port), 30, ("127.0.0.2", 0)))
            for _ in range(CONNECTIONS + 20)
        ]
        assert client.act(token, "tap") is None
        assert hogs[CONNECTIONS_AN_ADDRESS].recv(1) == b""


def test_every_phones_frame_is_the_same_size(live, client):
    tokens = [client.join(live.code, name) for name in NAMES[:8]]
    live.clock.speed = 0
    client.act(live.host_key, "start")

    def size(token):
        connection, response = client.open("GET", "/api/events", token)
        with closing(connection):
            return len(response.readline())

    assert len({client.view(token)["card"]["title"] for token in tokens}) > 2
    assert len(set(map(size, tokens))) == 1


scalars = st.one_of(
    st.none(), st.booleans(), st.integers(), st.integers(-1, 9), st.floats(), st.text(max_size=30)
)
anything = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=8), inner, max_size=3),
    max_leaves=6,
)
KINDS = {kind.__struct_config__.tag: kind.__struct_fields__ for kind in commands.FromAPage.__args__}
KINDS |= dict.fromkeys(commands.CONTROLS, ())


@pytest.fixture(scope="module")
def target(tmp_path_factory):
    limits = Limits(itertools.count().__next__)  # a second passes at each request
    with live_table(tmp_path_factory.mktemp("fuzz"), bots=5, speed=100, limits=limits) as live:
        yield live, Client(live.port)


WORDS = ["<question>", "<guest>", "werewolf", "mafia", "spyfall", "resistance", "night", "quick", "own_file"]
odd_commands = st.sampled_from(sorted(KINDS)).flatmap(
    lambda do: st.fixed_dictionaries(
        {"do": st.just(do)} | dict.fromkeys(KINDS[do], st.sampled_from(WORDS) | scalars | anything)
    )
)


@pytest.mark.long
@settings(max_examples=400)
@given(odd_commands, st.booleans(), st.integers(0, 30))
def test_no_command_however_odd_breaks_the_table(target, command, as_host, seat):
    live, client = target
    client.act(live.host_key, "lock", locked=False)
    token = client.post("/api/join", code=live.code, name="Ada", ticket="t" * 20)[1].get("token", "")
    guests = [each["guest"] for each in client.view(live.host_key)["seats"]] or [""]
    question = (client.view(token)["question"] if token else None) or {"id": ""}
    body = (
        json.dumps(command)
        .replace("<question>", question["id"])
        .replace("<guest>", guests[seat % len(guests)])
    )
    status, _ = client.request("POST", "/api/act", live.host_key if as_host else token, body)
    assert status in (200, 400, 401, 403)
    assert client.view(live.host_key)["notice"] is None


@settings(max_examples=300)
@given(
    st.sampled_from(["GET", "POST", "PUT"]),
    st.sampled_from(
        [
            "/",
            "/table",
            "/join/",
            "/static/",
            "/api/join",
            "/api/act",
            "/api/qr.svg?of=",
            "/api/setup?name=",
            "/api/relay?from=",
        ]
    ),
    st.one_of(st.just(""), st.sampled_from(["wifi", "../app.py", "%00", "%ff", "-1", "9" * 5000])),
    st.binary(max_size=40) | anything.map(json.dumps) | st.just("[" * 100_000) | st.just('{"do": "\\ud800"}'),
)
def test_no_request_however_odd_gets_a_server_error(target, method, path, rest, body):
    live, client = target
    status, reply = client.request(method, path + rest, live.host_key, body)
    assert status < 500 and b"Traceback" not in reply and b"def create_app" not in reply
