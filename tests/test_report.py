"""The report, in headless Chromium, wide and at the width of a phone."""

import json
import re
import shlex
import shutil
from base64 import b64decode
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from support import copy_of_incidents, edit

from fsc_flows.cli import main

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
HOSTILE = "<img src=x onerror=alert(1)></svg></script>"
LONG = "a" + " very" * 100 + " long name"
FIRE, SMOKE = "שריפה", "دخان"
ODD_ID = 'fire & "smoke" #1'


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        browser.close()


@pytest.fixture(params=[1200, 360], ids=["wide", "narrow"])
def page(browser, request):
    """At the end, the page must have fetched nothing, raised nothing, and fit its width."""
    size = {"width": request.param, "height": 700}
    permissions = ["clipboard-read", "clipboard-write"]
    with browser.new_context(offline=True, viewport=size, permissions=permissions) as context:
        page, events = context.new_page(), []
        page.on("request", lambda each: each.url.startswith("file:") or events.append(each.url))
        page.on("pageerror", events.append)
        page.on("dialog", events.append)
        yield page
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= request.param
        assert events == []


def write_cases(lane, cases):
    lines = [json.dumps({"id": name, **case}) + "\n" for name, case in cases.items()]
    (lane / "cases.jsonl").write_text("".join(lines))


def reported(folder, lane, nights):
    """The address of a report on the last of some nights, each a change to the lane."""
    where = ["--warehouse", str(folder / "it's here.duckdb")]
    for change in nights:
        change()
        assert main(["run", str(lane), "--inline", "--json", *where]) in (0, 1)
    assert main(["report", "--out", str(folder / "report.html"), *where]) == 0
    return (folder / "report.html").as_uri()


@pytest.fixture(scope="module")
def night(tmp_path_factory):
    """A strict lane at a long path, on a night when nearly everything has changed."""
    folder = tmp_path_factory.mktemp("night")
    lane = folder / ("deeply-" * 20 + "nested")
    lane.mkdir()
    (lane / "lane.toml").write_text("strict = true")
    steady = [f"storm,causes,outage {number:03}" for number in range(300)]
    steady += [f"leak,causes,{LONG}", f"{FIRE},גורם,אפר"]
    cases = {
        "many": {"prompt": "What does storm cause?"},
        "long": {"prompt": "What does leak cause?", "expected_answers": [LONG]},
        "refused": {"prompt": "What does rust cause?", "expected_answers": ["holes"]},
        ODD_ID: {"query_text": f'name("{FIRE}").follow("גורם")'},
        "hostile": {"prompt": "What does spam cause?"},
        "count": {"query_text": f'name("{FIRE}").follow("גורם").count()'},
        "table": {"query_text": 'name("storm").table(count("causes"))'},
        "gone": {"prompt": "What causes holes?"},
    }

    def first():
        facts = [*steady, "rust,causes,holes", "spam,causes,noise"]
        (lane / "facts.csv").write_text("\n".join(["head,relation,tail", *facts]))
        write_cases(lane, cases)

    def second():
        edit(lane / "facts.csv", "rust,causes,holes", f"{FIRE},גורם,{SMOKE}")
        edit(lane / "facts.csv", "noise", HOSTILE)
        write_cases(lane, {name: case for name, case in cases.items() if name != "gone"})

    return reported(folder, lane, [first, second])


def case(page, name):
    return page.locator(f".case[data-id={json.dumps(name)}]")


def opened(page, name):
    case(page, name).locator("summary").first.click()
    return case(page, name)


def test_the_top_says_what_failed_when_and_why(page, night):
    page.goto(night)
    assert page.inner_text("h1") == "Failed"
    expect(page.locator(".verdict")).to_be_in_viewport(ratio=1)
    assert re.fullmatch(r"20\d\d-\d\d-\d\d \d\d:\d\d UTC", page.inner_text(".lane time"))
    finding = page.locator(".finding").filter
    expect(finding(has_text="lane_failed")).to_contain_text("1 of 2 scored cases failed")
    expect(finding(has_text="case_regressed")).to_contain_text("refused: ")
    expect(page.locator(".flip", has_text="removed cases")).to_contain_text("What causes holes?")
    expect(page.locator(".flip", has_text="hostile")).to_contain_text(f"spam —causes→ {HOSTILE}")
    expect(opened(page, "hostile")).to_contain_text(HOSTILE)
    expect(opened(page, "refused")).to_contain_text(re.compile("Refused.*rust"))


def test_an_address_reopens_its_case_and_back_restores_the_filter(page, night):
    page.goto(night)
    page.locator("#filter").press_sequentially(FIRE)
    opened(page, ODD_ID)
    address = page.url
    page.fill("#filter", "leak")
    assert page.locator(".case:visible").get_attribute("data-id") == "long"
    page.go_back()
    expect(page.locator("#filter")).to_have_value(FIRE)
    assert (page.locator(".case[open]").count(), page.locator(".case:visible").count()) == (1, 2)

    page.goto("about:blank")
    page.goto(address)
    expect(case(page, ODD_ID).locator("dt").first).to_be_in_viewport()
    page.locator(".finding a", has_text="refused").first.click()  # which the filter had hidden
    expect(case(page, "refused").locator("dt").first).to_be_in_viewport()
    page.check("#failed-only")
    states = page.locator(".case:visible > summary b").all_inner_texts()
    assert states == ["failed", "changed", "changed", "changed"]


def test_every_answer_and_all_of_a_long_name_can_be_read_and_found(page, night):
    page.goto(night)
    assert LONG in opened(page, "long").locator(".names").inner_text()
    many = opened(page, "many")
    expect(many).to_contain_text("Answers (300)")
    expect(many.locator(".names li:visible")).to_have_count(20)
    last = many.locator(".names li").last
    page.fill("#filter", last.text_content())
    expect(last).to_be_visible()
    assert page.locator(".case:visible").count() == 1
    page.fill("#filter", "replay")  # the page's own words match nothing
    assert page.locator(".case:visible").count() == 0


def test_a_case_shows_its_reading_rows_origins_and_the_history_of_its_number(page, night):
    page.goto(night)
    expect(opened(page, "hostile")).to_contain_text(re.compile("Read as.*spam"))
    expect(case(page, "hostile").locator(".chain")).to_contain_text(re.compile("facts.csv.*305"))
    assert opened(page, "table").locator(".rows td").all_inner_texts() == ["storm", "300"]
    trend = opened(page, "count").locator(".trend")
    expect(trend).to_contain_text(re.compile("in 2 runs: from 1 at .* to 2 at"))
    before, now = (dot.bounding_box() for dot in trend.locator("circle").all())
    assert before["x"] < now["x"] and before["y"] > now["y"]


def test_a_refusal_shows_what_can_be_answered(fsc, page):
    Path("facts.csv").write_text("head,relation,tail\nhay,feeds,cow\ncow,feeds,calf\n")
    one_hop = 'name("hay").follow("feeds") & name("calf")'
    Path("cases.jsonl").write_text(json.dumps({"query_text": one_hop}))
    page.goto(reported(Path.cwd(), ".", [lambda: None]))
    expect(opened(page, "1")).to_contain_text(re.compile(r"It can answer.*feeds\+"))


WHERE_WORDS_LIE = """(node, words) => {
    const walker = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
    node.style.whiteSpace = "nowrap";
    const places = words.map((word) => {
        while (!walker.nextNode().data.includes(word));
        const range = new Range(), start = walker.currentNode.data.indexOf(word);
        range.setStart(walker.currentNode, start);
        range.setEnd(walker.currentNode, start + word.length);
        return range.getBoundingClientRect().x;
    });
    node.style.whiteSpace = "";
    return places;
}"""


def test_an_arrow_between_right_to_left_names_still_points_from_head_to_tail(page, night):
    page.goto(night)
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    stated = page.locator("li, td").filter(has_text=re.compile(f"{FIRE}.*→ {SMOKE}")).all()
    assert len(stated) >= 3
    for line in stated:
        head, arrow, tail = line.evaluate(WHERE_WORDS_LIE, [FIRE, "→", SMOKE])
        assert head < arrow < tail, line.inner_text()


def test_the_replay_command_is_copied_by_keyboard_and_works_from_any_folder(fsc, page, night):
    page.goto(night)
    case(page, "refused").locator("summary").first.focus()
    for key in ("Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(case(page, "refused").locator("button")).to_have_text("Copied")
    replayed = fsc(*shlex.split(page.evaluate("navigator.clipboard.readText()"))[1:])
    assert replayed.code == 0 and "What does rust cause?" in replayed.out


@pytest.fixture(scope="module")
def green_night(tmp_path_factory):
    """A lane that is not strict, and so passes with one wrong expectation."""
    folder = tmp_path_factory.mktemp("green")
    lane = copy_of_incidents(folder / "lane")
    return reported(folder, lane, [lambda: edit(lane / "facts.csv", "service unavailable", "x")])


def test_a_green_page_names_its_failing_case_and_explains_its_plots(page, green_night):
    page.goto(green_night)
    assert page.inner_text("h1") == "Passed, but 1 case failed"
    expect(page.locator(".finding", has_text="case_failed")).to_contain_text("HTTP 503")
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 2
    assert page.locator(".plots figcaption").count() == 2
    drawn = [
        b64decode(image.get_attribute("src").partition(",")[2])
        for image in page.locator("img").all()
    ]
    assert b"the whole engine" in drawn[0] and b"median turn" in drawn[1]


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
    assert b"<b>failed</b> <code><bdi>the last</bdi></code>" in html
