"""Messages, sent by Apprise to a listener on loopback. test_nights.py has them from a flow."""

import logging
from pathlib import Path

import pytest
from nights import SECRET, Listener
from support import copy_of_incidents, edit

from fsc_flows.night.delivery import Message, send
from fsc_flows.night.news import night_message
from fsc_flows.report.sections import comparison_of
from fsc_warehouse.checking import check_runs, load_checks
from fsc_warehouse.loader import reading

HOSTILE = "<b>[pay](http://x.invalid)</b> @channel"


@pytest.fixture
def listener(monkeypatch):
    with Listener() as listener:
        monkeypatch.setenv("FSC_NOTIFY", listener.url)
        yield listener


def message_after(fsc, lane):
    fsc.run(lane)
    warehouse = Path("fsc.duckdb").resolve()
    verdicts = check_runs(warehouse, [], load_checks())
    with reading(warehouse) as db:
        lanes = [(verdict, comparison_of(db, verdict)) for verdict in verdicts]
    return night_message(lanes, [], warehouse, Path("report.html"))


def test_a_change_is_told_once_though_the_lane_passes_and_a_quiet_night_not_at_all(fsc):
    lane = Path("ops")
    lane.mkdir()
    (lane / "cases.txt").write_text("What does אש cause?")
    (lane / "facts.csv").write_text("head,relation,tail\nאש,causes,heat\n")
    assert message_after(fsc, lane) is None
    edit(lane / "facts.csv", "heat\n", "heat\nאש,causes,עשן\n")
    message = message_after(fsc, lane)
    assert (message.title, message.is_failure) == ("fsc: ops changed", False)
    assert "אש \u200e—\u200ecauses\u200e→\u200e עשן" in message.body
    edit(lane / "facts.csv", "heat\n", "heat\nrain,causes,mud\n")  # no answer hangs on it
    assert message_after(fsc, lane) is None


def test_a_regression_names_its_question_and_the_fact_behind_it(fsc):
    lane = copy_of_incidents()
    fsc.run(lane)
    edit(lane / "facts.csv", "HTTP 503,means,service unavailable\n", "")
    message = message_after(fsc, lane)
    assert (message.title, message.is_failure) == ("fsc: lane failed", True)
    assert message.body.startswith(f"{lane}: failed")
    assert message.body.count("What does HTTP 503 mean?") == 1
    assert "HTTP 503 —means→ service unavailable" in message.body


def test_users_text_stays_text_in_each_format(listener, monkeypatch):
    urls = [f"{listener.url}?format={name}" for name in ("text", "html", "markdown")]
    monkeypatch.setenv("FSC_NOTIFY", " ".join([*urls, f"mmost://{listener.address}/{SECRET}"]))
    assert send(Message("fsc", HOSTILE, is_failure=True)) == []
    text, html, markdown, mattermost = (p.get("message") or p["text"] for p in listener.posts)
    assert text == HOSTILE.replace("@", "@\u200b")
    assert html.startswith("&lt;b&gt;")
    assert markdown.startswith(r"\<b\>\[pay\]\(") and markdown in mattermost


def test_a_message_is_cut_to_what_the_service_takes(listener, monkeypatch):
    monkeypatch.setenv("FSC_NOTIFY", f"mmost://{listener.address}/{SECRET}")
    assert send(Message("fsc", "news\n" * 2000, is_failure=True)) == []
    assert 3900 < len(listener.posts[0]["text"]) <= 4000


def test_a_failed_delivery_stops_no_other_and_shows_no_url(listener, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    with Listener(status=500) as broken:
        monkeypatch.setenv("FSC_NOTIFY", f"{broken.url} no-such://{SECRET}\n{listener.url}")
        faults = send(Message("fsc", "news", is_failure=True))
    assert [fault.split()[2] for fault in faults] == ["1", "2"]
    assert [post["message"] for post in listener.posts] == ["news"]
    assert SECRET not in caplog.text + str(faults)


def test_serve_refuses_a_url_that_could_never_work_without_showing_it(fsc, listener):
    outcome = fsc("serve", "dev", "--notify", listener.url, "--notify", f"no-such://{SECRET}")
    assert outcome.code == 2 and "notification URL 2" in outcome.err
    assert SECRET not in outcome.out + outcome.err
