"""The HTTP API's limits and guards, on a server of the test's own."""

import time

import pytest

OPENING = {"position": "start 31", "ply": 0}
ENDLESS = {"position": "start", "trials": 10**9}


def wait_for_status(server, path, body, status):
    deadline = time.monotonic() + 30
    while server.ask(path, body)[0] != status:
        assert time.monotonic() < deadline, f"no status {status}"
        time.sleep(0.02)


def test_bad_requests_get_a_clear_status_and_the_server_goes_on(serve):
    server = serve()
    assert server.address.startswith("127.0.0.1:")
    for path, body, headers, status, cause in [
        ("/v1/eval", "{", {}, 400, "no JSON"),
        ("/v1/eval", {"position": "start 71"}, {}, 400, "not 7"),
        ("/v1/eval", {"position": "start", "ply": "two"}, {}, 400, "ply: "),
        ("/v1/eval", {"position": "x" * 270_000}, {}, 413, "256 KB"),
        ("/v1/analyze", {"text": "x" * 270_000}, {}, 400, "not a match file"),
        ("/v1/dance", {}, {}, 404, "eval"),
        ("/v1/eval", None, {}, 405, "POST"),
        ("/v1/eval", OPENING, {"Content-Type": "text/plain"}, 415, "application/json"),
        ("/v1/eval", OPENING, {"Origin": "https://example.com"}, 403, "other sites"),
        ("/v1/eval", OPENING, {"Origin": "null"}, 403, "other sites"),
        ("/v1/eval", OPENING, {"Host": "example.com", "Origin": "http://example.com"}, 403, "IP address"),
    ]:
        found, answer = server.ask(path, body, **headers)
        assert found == status and cause in answer["error"], (path, headers, answer)
    assert server.ask("/v1/eval", OPENING, Origin=f"http://{server.address}")[1]["plays"][0]["play"] == "8/5 6/5"


def test_long_work_is_limited_leaves_room_for_quick_work_and_ends_when_its_client_leaves(serve):
    server, short = serve("--long-requests", 1), {"position": "start", "trials": 2}
    endless = server.send("/v1/rollout", ENDLESS)
    time.sleep(0.5)
    assert (
        server.ask("/v1/rollout", short)[0] == server.ask("/v1/eval", {"position": "start", "level": "deep"})[0] == 503
    )
    assert server.ask("/v1/eval", OPENING)[0] == 200
    endless.close()
    wait_for_status(server, "/v1/rollout", short, 200)


def test_work_past_the_time_limit_is_cancelled(serve):
    server = serve("--timeout", 1, "--requests", 1)
    status, answer = server.ask("/v1/rollout", ENDLESS)
    assert status == 504 and "1 s" in answer["error"]
    wait_for_status(server, "/v1/eval", OPENING, 200)


def test_the_openapi_page_runs_a_request_and_loads_nothing_from_elsewhere(serve, chromium):
    playwright, server = pytest.importorskip("playwright.sync_api"), serve()
    with playwright.sync_playwright() as driver:
        page, requests = driver.chromium.launch(executable_path=chromium).new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(f"http://{server.address}")
        page.get_by_text("/v1/position").click()
        page.get_by_role("button", name="Try it out").click()
        page.get_by_role("button", name="Execute").click()
        playwright.expect(page.locator(".live-responses-table")).to_contain_text("8/5 6/5")
        assert all(url.startswith((f"http://{server.address}/", "data:")) for url in requests)
