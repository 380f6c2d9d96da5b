"""The local server answers its own page, and nothing else."""

import http.client
import json
import re
import threading

import pytest

from listbuilder.web.server import Server


@pytest.fixture
def server(app):
    with Server(app, 0) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def send(server, method, path, body=None, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.server_port, timeout=30)
    connection.request(method, path, body, {name.replace("_", "-"): value for name, value in headers.items()})
    response = connection.getresponse()
    return response.status, response.read().decode(), response.headers


def test_it_serves_the_page_and_all_that_it_loads_under_a_policy(server):
    status, page, headers = send(server, "GET", "/")
    assert status == 200
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    names = re.findall(r'(?:src|href)="([^"]+)"', page)
    for name in names:  # The list grows by what each script imports.
        status, text, _ = send(server, "GET", f"/{name}")
        assert status == 200, name
        names += [one for one in re.findall(r'from "\./([^"]+)"', text) if one not in names]
    assert "engine.js" in names


def test_its_own_page_gets_a_screen(server):
    status, lines, _ = send(server, "POST", "/engine", '{"tab": "a"}', Origin=server.url.rstrip("/"))
    assert (status, json.loads(lines.splitlines()[-1])["reply"]["title"]) == (200, "listbuilder")


def test_its_own_page_can_stop_a_search(server, monkeypatch):
    origin = server.url.rstrip("/")

    def search(request, progress, offer_stop):
        answers = [offer_stop()]
        for sender in ("https://other.example", origin):
            send(server, "POST", "/stop", Origin=sender)
            answers.append(offer_stop())
        return answers

    monkeypatch.setattr(server.app, "handle", search)
    for _ in range(2):  # A press counts for one search only.
        *offers, reply = map(json.loads, send(server, "POST", "/engine", "{}", Origin=origin)[1].splitlines())
        assert (offers[0], reply) == ({"progress": {"canStop": True}}, {"reply": [False, False, True]})


@pytest.mark.parametrize(
    "headers",
    [{}, {"Origin": "null"}, {"Origin": "https://other.example"}, {"Origin": "http://127.0.0.1:1"},
     {"Host": "other.example", "Origin": "http://other.example"}],
)  # fmt: skip
def test_another_site_is_refused(server, headers):
    assert send(server, "POST", "/engine", **headers)[0] == 403


def test_another_name_for_this_computer_is_refused(server):
    assert send(server, "GET", "/", Host=f"other.example:{server.server_port}")[0] == 403


@pytest.mark.parametrize("path", ["/../app.py", "/%2e%2e/app.py", "/lists/green.toml", "/engine"])
def test_it_serves_no_other_file(server, path):
    assert send(server, "GET", path)[0] == 404


def test_a_damaged_or_oversized_request_is_refused(server):
    origin = server.url.rstrip("/")
    assert send(server, "POST", "/engine", "{", Origin=origin)[0] == 400
    assert send(server, "POST", "/engine", Origin=origin, Content_Length="999999999")[0] == 413


def test_a_port_that_is_in_use_gets_a_clear_error(server, run):
    result = run("web", "--no-browser", "--port", server.server_port)
    assert (result.status, "is in use" in result.err) == (2, True)
