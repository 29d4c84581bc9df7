"""The analysis page in a real browser."""

import pytest

HOSTILE = "<img src=x onerror=alert(1)>"


@pytest.mark.parametrize("width", [360, 1200])
def test_the_page_fits_loads_nothing_and_keeps_names_as_text(barpoint, chromium, tmp_path, width):
    playwright = pytest.importorskip("playwright.sync_api")
    games, file = tmp_path / "games.mat", tmp_path / "page.html"
    barpoint("duel", "default:0", "random", "--match", 3, "--games", 1, "--save", games)
    games.write_text(games.read_text().replace("B random", HOSTILE))
    report = barpoint("analyze", games, "--html", file, "--ply", 1)

    with playwright.sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=chromium).new_page(viewport={"width": width, "height": 800})
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(file.as_uri())

        assert requests == [file.as_uri()]
        assert HOSTILE in page.inner_text("h1") and page.locator("img, script").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.locator("article").count() == len(report["errors"]) > 5
        assert page.locator(".chart polyline").bounding_box()["width"] > 200
        boards = page.locator("article:has(figure + figure)").first.locator("svg").all()
        played, best = (board.bounding_box() for board in boards)
        assert played["width"] > 280 and (played["y"] == best["y"]) == (width > 1000)

        assert str(tmp_path) not in page.content()
        assert page.locator("article").first.locator("tr.played").count() == 1
        page.get_by_label(HOSTILE).check()
        assert page.locator("article:visible").count() == sum(error["player"] == 1 for error in report["errors"])
        page.locator("summary").first.click()
        link = page.locator(".moves a").first
        link.click()
        assert link.inner_text().strip(" ?").split(": ")[-1] in page.locator("article:target").inner_text()
