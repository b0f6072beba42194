"""The Phones panel, and a phone at the other end of a link."""

import json
from concurrent.futures import ThreadPoolExecutor, wait
from http.client import HTTPConnection
from urllib.parse import urlsplit
from uuid import uuid4

from tests.ui.referee import settle


def open_panel(referee):
    referee.menu("View", "Phones")
    return referee.dialog


def sign(referee):
    return referee.read(referee.window.phones_sign.count)


def warning(referee):
    return referee.read(referee.window.status.warning)


def look(url):
    """The status of a look at the field, or None if nothing is listening."""
    return _while_the_window_runs(url, "GET", "/api/field", None)


def send(url, line, ago=0):
    call = {"key": uuid4().hex, "line": line, "ago": ago}
    assert _while_the_window_runs(url, "POST", "/api/calls", json.dumps(call)) == 200


def _while_the_window_runs(*request):
    with ThreadPoolExecutor(1) as pool:
        answer = pool.submit(_ask, *request)
        while not wait([answer], 0.005).done:
            settle()
    settle()
    return answer.result()


def _ask(url, method, path, body):
    link = urlsplit(url)
    connection = HTTPConnection(link.netloc, timeout=10)
    headers = {"Authorization": f"Bearer {link.fragment}", "Content-Type": "application/json"}
    try:
        connection.request(method, path, body, headers)
        with connection.getresponse() as response:
            response.read()
            return response.status
    except ConnectionRefusedError:
        return None
    finally:
        connection.close()
