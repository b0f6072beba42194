"""Who gets in, and the limits."""

import socket
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from gm_companion.phones import limits
from gm_companion.phones.limits import Allowance, Rate
from gm_companion.phones.links import Links
from gm_companion.phones.listener import bound_socket
from gm_companion.rules.refusal import Refusal
from tests.phones.laptop import Phone, ask
from tests.play import Having

CALL = {"key": "a", "line": "17 1b", "ago": 0}
REQUESTS = [("POST", "/api/calls", CALL), ("GET", "/api/field", None), ("GET", "/api/public", None)]


def wounds(laptop):
    return laptop.data("show 17")["wounds"]


def connect(laptop):
    return socket.create_connection(("127.0.0.1", laptop.links.port), timeout=10)


def head(phone, start, more=""):
    port = phone.laptop.links.port
    return (
        f"{start} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nAuthorization: Bearer {phone.link.token}\r\n{more}\r\n".encode()
    )


def test_without_a_valid_token_it_is_401(laptop):
    token = laptop.kit.link.token
    for method, path, body in REQUESTS:
        for wrong in (None, "x", token[:-1], token + "x", token.swapcase(), "é"):
            assert ask(laptop.links.port, method, f"{path}?token={token}", wrong, body).status == 401
    assert not wounds(laptop)


def test_the_players_token_opens_only_what_is_public(laptop):
    statuses = [
        ask(laptop.links.port, method, path, laptop.player.link.token, body).status for method, path, body in REQUESTS
    ]
    assert statuses == [403, 403, 200]
    assert not wounds(laptop)


def test_a_foreign_host_or_origin_is_refused(laptop):
    own = f"127.0.0.1:{laptop.links.port}"
    for foreign in ("http://example.test", "null", f"http://{own}.example.test", "http://127.0.0.1", f"https://{own}"):
        assert laptop.kit.post(CALL, Origin=foreign).status == 403
    assert laptop.kit.post(CALL, Host="example.test").status == 403
    assert laptop.kit.get("/", Host=f"example.test:{laptop.links.port}").status == 403
    assert not wounds(laptop)
    assert laptop.kit.post(CALL, Origin=f"http://{own}").status == 200


def test_every_reply_has_the_strict_headers(laptop):
    for answer in (laptop.kit.get("/"), laptop.kit.get("/api/field"), laptop.player.get("/api/field")):
        policy = answer.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
        assert answer.headers["X-Content-Type-Options"] == "nosniff"
        assert "Access-Control-Allow-Origin" not in answer.headers
    assert laptop.kit.get("/api/field").headers["Cache-Control"] == "no-store"


def test_no_other_file_is_served(laptop):
    for path in ("/../pyproject.toml", "/%2e%2e/%2e%2e/pyproject.toml", "/zenda.toml", "/api/x"):
        assert laptop.kit.get(path).status == 404


def test_a_malformed_call_is_refused_with_its_fault(laptop):
    faults = {
        "key": {"line": "17 1b"},
        "$.key": {**CALL, "key": ""},
        "$.ago": {**CALL, "ago": -5},
        "$.line": {**CALL, "line": "17 1b " * 200},
        "`line` or `do`": {"key": "a"},
        "`line` is empty": {**CALL, "line": " "},
        "`ago` is the seconds since the tap": {**CALL, "ago": "4m"},
        "$.do.command": {"key": "a", "do": {"command": "dead", "who": "e1"}},
        "overruling": {"key": "a", "do": {"command": "down", "who": "e1", "overruling": True}},
        "malformed": '{"key": "a", "line": "17 1b", "ago": NaN}',
        "object": "[" * 5000,
        "link": {**CALL, "line": f"note {laptop.phones.url(laptop.sam.link)}"},
    }
    for fault, body in faults.items():
        answer = laptop.kit.post(body)
        assert answer.status == 400, fault
        assert fault in answer.body["message"]
    assert laptop.kit.post({**CALL, "line": "17\x00 1b"}).body == Having(ok=False)
    assert not wounds(laptop)


def test_a_large_body_is_refused_without_waiting_for_it(laptop):
    with connect(laptop) as announced:
        announced.sendall(head(laptop.kit, "POST /api/calls", "Content-Length: 999999999\r\n"))
        assert b" 413 " in announced.recv(100)
    with connect(laptop) as chunked:
        chunked.sendall(
            head(laptop.kit, "POST /api/calls", "Transfer-Encoding: chunked\r\n") + b"5000\r\n" + b" " * 0x5000
        )
        assert b" 413 " in chunked.recv(100)


def test_a_stalled_phone_holds_nobody_up(laptop):
    with connect(laptop) as stalled:
        stalled.sendall(head(laptop.sam, "POST /api/calls", "Content-Length: 50\r\n") + b"{")
        laptop.kit.call("17 1b")
        laptop.sam.call("18 1b")


def test_revoking_cuts_off_a_waiting_request_at_once(laptop):
    version = laptop.kit.field()["version"]
    with connect(laptop) as waiting:
        waiting.sendall(head(laptop.kit, f"GET /api/field?after={version}"))
        laptop.sam.field()
        laptop.on_its_thread(laptop.links.revoke, laptop.kit.link)
        assert b" 401 " in waiting.recv(100)
    laptop.on_its_thread(laptop.links.revoke, laptop.player.link)
    laptop.restart()
    assert laptop.kit.post(CALL).status == 401
    assert laptop.player.get("/api/public").status == 401
    assert Phone(laptop, laptop.links.players).get("/api/public").status == 200
    assert laptop.sam.post(CALL).status == 200


def test_one_link_past_its_rate_does_not_slow_another(laptop, monkeypatch):
    monkeypatch.setattr(limits, "CALLS", Rate(2, 0))
    monkeypatch.setattr(limits, "PLAYERS", Rate(2, 0))
    monkeypatch.setattr(limits, "STRANGERS", Rate(2, 0))
    laptop.restart()
    assert [laptop.sam.send("18 1b").status for _ in range(3)] == [200, 200, 429]
    assert [laptop.player.get("/api/public").status for _ in range(3)] == [200, 200, 429]
    assert [ask(laptop.links.port, "GET", "/api/field", "guess").status for _ in range(3)] == [401, 401, 429]
    laptop.kit.call("17 1b")


def test_an_allowance_fills_again_and_no_further(monkeypatch):
    now = [0]
    monkeypatch.setattr(limits.time, "monotonic", lambda: now[0])
    allowance = Allowance(Rate(3, 1))
    for seconds, allowed in ((0, 3), (2, 2), (100, 3)):
        now[0] += seconds
        assert sum(allowance.spend("Kit") for _ in range(10)) == allowed


def test_the_players_cannot_use_up_the_waiting_room(laptop, monkeypatch):
    monkeypatch.setattr(limits, "MOST_OF_THE_PLAYERS", 1)
    version = laptop.player.get("/api/public").headers["X-Version"]
    with connect(laptop) as waiting:
        waiting.sendall(head(laptop.player, f"GET /api/public?after={version}"))
        laptop.kit.call("17 1b")
        assert laptop.player.get("/api/public").status == 429


def test_idle_connections_give_way_and_a_referee_s_stays(laptop, monkeypatch):
    monkeypatch.setattr(limits, "MOST_CONNECTIONS", 5)
    version = laptop.sam.field()["version"]
    with ExitStack() as stack:
        waiting = stack.enter_context(connect(laptop))
        waiting.sendall(head(laptop.sam, f"GET /api/field?after={version}"))
        laptop.kit.field()
        idle = [stack.enter_context(connect(laptop)) for _ in range(12)]
        laptop.kit.call("17 1b")
        assert b" 200 " in waiting.recv(100)
        assert idle[0].recv(1) == b""


def test_tokens_are_in_one_private_file_and_nowhere_else(laptop, own_home, capfd, caplog):
    laptop.kit.call("17 1b")
    laptop.kit.send("58 1b", ago=60)
    with connect(laptop) as garbled:
        garbled.sendall(f"GET / HTTP/1.1\r\nAuthorization Bearer {laptop.kit.link.token}\r\n\r\n".encode())
        assert b" 400 " in garbled.recv(100)
    laptop.restart()
    files = [path for folder in (own_home, laptop.play.path.parent) for path in folder.rglob("*") if path.is_file()]
    for link in laptop.links.all:
        assert len(link.token) >= 32
        holding = [path for path in files if path.name != "lock" and link.token.encode() in path.read_bytes()]
        assert holding == [laptop.links.path]
    assert laptop.kit.link.token not in str(capfd.readouterr()) + caplog.text + repr(laptop.links.all)
    if sys.platform != "win32":
        assert stat.S_IMODE(laptop.links.path.stat().st_mode) == 0o600


def test_links_follow_a_save_as(laptop, tmp_path):
    laptop.do(f'save as "{tmp_path / "moved.toml"}"')
    assert Links(tmp_path / "moved.toml").all == laptop.links.all
    assert not Links(laptop.play.path).referees
    laptop.kit.call("17 1b")


def test_damaged_links_are_not_replaced_unasked(laptop):
    laptop.links.path.write_text('{"players": {"name": "", "token": ""}}')
    with pytest.raises(Refusal, match="damaged"):
        Links(laptop.play.path)


def test_an_address_or_port_that_will_not_do_is_named(laptop):
    with pytest.raises(Refusal, match="in use"):
        bound_socket("127.0.0.1", laptop.links.port)
    with pytest.raises(Refusal, match="not an address"):
        bound_socket("the tent", 0)


def test_who_is_connected(laptop):
    assert laptop.phones.presence(laptop.kit.link) == (False, None)
    laptop.kit.field()
    assert laptop.phones.presence(laptop.kit.link) == (True, 0)
    laptop.wait(90)
    assert laptop.phones.presence(laptop.kit.link) == (False, 90)


def test_one_key_sent_many_times_at_once_is_one_entry(laptop):
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda _: laptop.kit.post(CALL).raw, range(6)))
    assert len(set(replies)) == 1
    assert len(wounds(laptop)) == 1
