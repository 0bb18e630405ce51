"""The report, in headless Chromium."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright
from support import copy_of_incidents, edit

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
HOSTILE = "<img src=x onerror=alert(1)></svg></script>"


@pytest.fixture
def page():
    if CHROMIUM is None:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser.new_context(offline=True).new_page()
        browser.close()


def test_the_page_shows_what_failed_and_why_and_names_stay_text(fsc, page):
    lane = copy_of_incidents()
    fsc("sweep", lane, "--inline")
    edit(lane / "facts.csv", "service unavailable", HOSTILE)
    fsc.run(lane)
    assert fsc("report", "--out", "report.html").code == 0
    events = []
    page.on("request", lambda request: events.append(request.url))
    page.on("pageerror", events.append)
    page.on("dialog", events.append)
    page.goto(Path("report.html").resolve().as_uri())

    assert page.inner_text("h1") == "Failed"
    assert page.locator("h2").all_inner_texts() == [
        "Since the baseline",
        "Ablation and history",
        "Cases",
    ]
    assert "case_regressed" in page.locator("h3").first.inner_text()
    assert f"hangs on added fact: HTTP 503 —means→ {HOSTILE}" in page.inner_text(".flip")
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 2

    first = page.locator(".case").first
    first.locator("summary").click()
    assert "failed" in first.inner_text() and HOSTILE in first.inner_text()
    assert first.locator("svg circle").count() == 2
    assert "admitted" in first.locator("table").inner_text()
    assert fsc(*first.locator("dd code").last.inner_text().split()[1:]).code == 0

    page.fill("#filter", "Who owns")
    assert page.locator(".case:visible").count() == 2
    page.fill("#filter", "")
    page.check("#failed-only")
    assert page.locator(".case:visible").count() == 1

    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert events == [page.url]


def test_forty_thousand_cases_stay_under_five_megabytes(fsc):
    Path("facts.csv").write_text("a,causes,b\nb,causes,c\n")
    passing = json.dumps({"prompt": "What does a cause?", "expected_endpoint": "c"}) + "\n"
    last = json.dumps({"id": "the last", "prompt": "What does a cause?", "expect_refusal": True})
    Path("cases.jsonl").write_text(passing * 39_999 + last)
    fsc.run("--cases", "cases.jsonl", "--facts", "facts.csv", "--legs", "constrained")
    fsc("report", "--out", "report.html")
    html = Path("report.html").read_bytes()
    assert len(html) < 5_000_000
    assert b"of 40,000 cases are left out" in html
    assert b"<b>failed</b> <code>the last</code>" in html
