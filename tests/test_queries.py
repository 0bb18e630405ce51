"""Queries on small, fixed facts: values, labels, notes, readings and explanations."""

import json
from pathlib import Path

import pytest
from support import pipeline, triples

from fsc import (
    ChatRuntime,
    CognitiveTurnPipeline,
    Facts,
    InputError,
    LimitError,
    compute_trace_hash,
    every,
    generate,
    load_facts,
    name,
    parse_query,
    region_for_intent,
)
from fsc.regions import set_moves
from fsc.reply.why_not import why_not
from fsc_evals.legs import Legs

FLEET = """
db01|type|host; db02|type|host; web01|type|host; web02|type|host; shop|type|service
till|type|service; db01|size|12; db02|size|12; web01|size|007; web02|size|n/a
db01|bought|2023-12-31 23:30; db02|bought|2024-01-01; web01|bought|2024-03-09T08:00
db01|patched|yes; db02|patched|no; shop|depends_on|till; shop|depends_on|web01
till|depends_on|db01; shop|owner|Ada
""".replace("\n", ";")
HOSTS, SERVICES = every("host"), every("service")
BIG = HOSTS.where("size", ">", 9)
MUSIC = {
    "artists.csv": "artist_id,name\n1,Echo\n2,Fable\n3,Gull\n",
    "albums.csv": "album_id,title,artist_id,price\n1,Echo,1,9.90\n2,Live,1,0.1\n3,Live,2,0.2\n",
}


@pytest.fixture
def ask():
    return pipeline(FLEET).run


@pytest.fixture
def music(tmp_path):
    for file, text in MUSIC.items():
        (tmp_path / file).write_text(text)
    return CognitiveTurnPipeline(ChatRuntime(load_facts(*sorted(tmp_path.glob("*.csv"))))).run


@pytest.mark.parametrize(
    ("query", "answers"),
    [
        (HOSTS.where("size", "=", 7), ["web01"]),
        (HOSTS.where("size", "=", "7"), []),
        (HOSTS.where("size", "=", "007"), ["web01"]),
        (HOSTS.where("size", ">", "9"), ["db01", "db02"]),
        (HOSTS.where("size", "!=", 12), ["web01"]),
        (HOSTS.where("size", "<", name("db01").follow("size")), ["web01"]),
        (HOSTS.where("size", ">", HOSTS.mean("size")), ["db01", "db02"]),
        (HOSTS.where("bought", "=", 2024), ["db02", "web01"]),
        (HOSTS.where("bought", "=", "2024-03"), ["web01"]),
        (HOSTS.where("bought", "<=", "2023-12-31"), ["db01"]),
        (HOSTS.where("bought", ">", "2024-01-01"), ["web01"]),
        (HOSTS.where("bought", ">", "2023-12-31 23:00"), ["db01", "db02", "web01"]),
        (HOSTS.where("patched", "=", False), ["db02"]),
        (HOSTS.where("", "starts_with", "WEB"), ["web01", "web02"]),
        (HOSTS.where("", "<", "db02"), ["db01"]),
        (HOSTS.where("", ">=", "dc"), ["web01", "web02"]),
        (HOSTS.top(2, "bought"), ["web01", "db02"]),
        (HOSTS.bottom(2, "bought").where("size", ">", 1), ["db01", "db02"]),
        (HOSTS.sum("size"), ["31"]),
        (HOSTS.mean("size"), ["10.333333"]),
        (HOSTS.min("size"), ["7"]),
        (HOSTS.min("bought"), ["2023-12-31 23:30"]),
        (HOSTS.max(), ["web02"]),
        (SERVICES.mean("count(depends_on)"), ["1.5"]),
        (SERVICES.having("size").count(), ["0"]),
        (SERVICES.sum("size"), []),
        (every("Hosts").count(), ["4"]),
        (name("SHOP").follow("depends_on{2}"), ["db01"]),
        (name("shop").follow("depends_on*") & name("shop"), ["shop"]),
    ],
    ids=str,
)
def test_answers(ask, query, answers):
    turn = ask(query)
    assert turn.answers == answers
    assert (turn.refusal and turn.refusal.reason) == (None if answers else "empty_region")


def test_a_bare_year_among_dates_is_in_that_year():
    asking = pipeline(FLEET + "web02|bought|2024")
    assert asking.run(HOSTS.where("bought", "=", 2024)).answers == ["db02", "web01", "web02"]


def test_what_cannot_be_answered_says_why(ask):
    assert 'Did you mean "host"?' in ask(every("hots")).refusal.message
    assert ask(HOSTS - name("db1")).refusal.reason == "unknown_subject"
    several = ask(HOSTS.where("size", ">", HOSTS.follow("size"))).refusal
    assert (several.reason, "needs one value" in several.message) == ("ambiguous_subject", True)
    assert 'none is left by where("size", ">", 99)' in ask(HOSTS.where("size", ">", 99)).surface
    with pytest.raises(InputError, match='Did you mean "size"'):
        ask(HOSTS.top(1, "sise"))
    with pytest.raises(InputError, match='cannot compare numbers with "big"'):
        ask(HOSTS.where("size", ">", "big"))
    with pytest.raises(InputError, match="a name is text"):
        ask(name(7).follow("size"))


def test_a_join_past_the_limit_is_refused(ask, monkeypatch):
    monkeypatch.setattr(set_moves, "MAX_PAIRS", 3)
    with pytest.raises(LimitError, match="pairs"):
        ask(SERVICES.top(1, "count(depends_on+)"))


def test_notes_say_what_was_left_out(ask):
    turn = ask((HOSTS | name("shop")).top(1, "size"))
    assert turn.answers == ["db01", "db02"]
    assert turn.notes == [
        'Left out, since they are not numbers: 1 of the 4 values of size ("n/a").',
        "Left out, for having no size: 1 of 5.",
        "There is a tie at the cut, so 2 are kept, not 1.",
    ]
    assert ask((HOSTS - HOSTS.where("size", ">", 1)).max("size")).answers == []
    assert ask(SERVICES.max("owner")).notes[-1] == "The values of owner are ordered as text."
    assert 'Did you mean "Ada"?' in ask(SERVICES.where("owner", "=", "ada").count()).notes[0]
    assert "in these facts" in ask(SERVICES - SERVICES.having("owner")).notes[0]


def test_what_a_reader_found_amiss_is_noted_on_each_answer():
    facts = Facts(triples(FLEET), notes=["Left out of a.json: links (3).", "No owners are given."])
    turn = CognitiveTurnPipeline(ChatRuntime(facts)).run(HOSTS)
    assert turn.notes == ["No owners are given."]


def test_one_hop_says_directly_and_that_more_lies_deeper(ask):
    turn = ask("What does shop depend on?")
    assert turn.surface.startswith("shop directly depends on ")
    assert "More lies deeper" in turn.notes[0]
    assert ask("What does till depend on?").notes == []
    refused = ask("Does shop depend on db01?")
    assert refused.refusal.reason == "empty_region"
    assert "at a greater depth" in refused.notes[0]
    assert ask(parse_query(refused.suggestions[0]["query"])).answers == ["db01"]
    neighbours = pipeline("a|borders|b; b|borders|a; b|borders|c; c|borders|b")
    assert neighbours.run("a", path="borders").notes == []


def test_a_name_that_differs_only_in_case_and_punctuation_is_noted_and_not_merged():
    turn = pipeline("app|needs|Tide_Tables; cli|needs|tide-tables").run(
        "tide-tables", path="^needs"
    )
    assert turn.answers == ["cli"]
    assert turn.notes[0].startswith('"Tide_Tables" differs from "tide-tables" only in case')


def test_a_yes_on_a_cycle_is_shown_by_its_shortest_chain_with_ties_by_name():
    facts = [(f"w{at}", "causes", f"w{(at + step) % 40}") for at in range(40) for step in (1, 2, 3)]
    turn = pipeline(facts).run("Does w0 cause w4?")
    assert turn.chains == {"w4": [["w0", "causes", "w1"], ["w1", "causes", "w4"]]}
    assert len(turn.support) > 2


def test_a_chain_is_the_way_there_or_else_what_the_conditions_tested(ask):
    turn = ask(name("shop").follow("depends_on+").where("size", ">", 10))
    assert turn.chains == {"db01": [["shop", "depends_on", "till"], ["till", "depends_on", "db01"]]}
    assert ("db01", "size", "12") in turn.support
    assert ask(HOSTS.bottom(1, "size")).chains == {"web01": [["web01", "size", "007"]]}
    assert ask(HOSTS.min("size")).chains == {"7": [["web01", "size", "007"]]}
    assert ask(SERVICES).chains["till"] == [["till", "type", "service"]]


def test_answers_are_labels_and_ids_only_where_two_share_one(music):
    turn = music(every("album"))
    ids = turn.tokens
    assert turn.answers == ["Echo", f"Live ({ids[1]})", f"Live ({ids[2]})"]
    assert music(name(turn.answers[2]).follow("artist_id")).answers == ["Fable"]
    turn = music(name("Echo").follow("^artist_id").top(1, "price"))
    assert (turn.answers, turn.chains["Echo"]) == (["Echo"], [["Echo", "artist_id", "Echo"]])
    assert "albums" in turn.origins["Echo"][0]
    assert "the only one that fits" in turn.notes[0]
    assert music(name("Live").follow("price")).refusal.reason == "ambiguous_subject"
    assert music(name("2").follow("^artist_id")).answers == ["Live"]
    assert music(name("Echo").follow("^title")).answers == ["Echo"]


def test_a_link_compares_by_label_and_by_the_key_that_the_table_wrote(music):
    albums = every("album")
    for op, value, count in [
        ("=", "Echo", 2),
        ("=", 1, 2),
        ("=", "2", 1),
        (">", 1, 1),
        ("!=", "1", 1),
    ]:
        assert music(albums.where("artist_id", op, value).count()).answers == [str(count)]
    assert music(albums.max("artist_id")).chains == {"2": [["Live", "artist_id", "Fable"]]}
    either = albums.having("artist_id", name("Echo") | name("Gull"))
    assert music(either.sum("price")).answers == ["10"]


def test_a_table_has_a_row_for_each_thing_and_its_rows_are_hashed(music):
    turn = music(every("artist").table("count(^artist_id/title)", "sum(^artist_id/price)"))
    assert turn.rows == [["Echo", "2", "10"], ["Fable", "1", "0.2"], ["Gull", "0", None]]

    def hashed(rows):
        return compute_trace_hash(
            turn.prompt,
            turn.tokens,
            turn.answers,
            turn.support,
            admissibility_trace_hash=turn.admissibility_trace_hash,
            ratification_outcome=turn.ratification_outcome,
            region_was_unconstrained=False,
            query=turn.query,
            rows=rows,
        )

    assert hashed(turn.rows) == turn.trace_hash != hashed(turn.rows[:2])


def test_a_name_and_a_path_hash_as_they_do_with_path(ask):
    query = name("shop").follow("depends_on+")
    assert ask(query).trace_hash == ask("shop", path="depends_on+").trace_hash


def test_a_large_set_is_one_step():
    turn = pipeline([(f"n{at}", "type", "node") for at in range(500)]).run(every("node").count())
    (step,) = turn.admissibility_trace
    assert (step.candidates_after.size(), len(step.candidates_after.names)) == (500, 100)


def test_only_binds_hops_and_answers_but_not_the_values_that_are_read(ask):
    assert ask(HOSTS.where("size", ">", 1), only=["db01", "shop"]).answers == ["db01"]
    assert ask(SERVICES.having("depends_on+", name("db01")), never=["till"]).answers == []


def test_taught_facts_count_and_a_result_keeps_the_facts_of_its_turn():
    asking = pipeline(FLEET)
    before = asking.run(SERVICES.having("depends_on", name("db01")))
    fork = CognitiveTurnPipeline(asking.runtime.fork())
    asking.run("Actually till does not depend on db01.")
    asking.run("Actually mail is a kind of service.")
    assert asking.run(SERVICES).answers == ["mail", "shop", "till"]
    assert before.chains == {"till": [["till", "depends_on", "db01"]]}
    assert str(fork.runtime.previous) == before.query
    assert fork.run(SERVICES.count()).answers == ["2"]


def test_the_stages_can_be_played_one_by_one():
    asking = pipeline(FLEET)
    turn, runtime = asking.run(HOSTS.top(1, "bought")), asking.runtime
    region = region_for_intent(turn.intent, runtime)
    assert generate(runtime, runtime.field(turn.prompt), region=region).answers == ["web01"]
    assert runtime.gives(HOSTS.count()) == {"4"}


@pytest.mark.parametrize(
    ("query", "missing", "cause"),
    [
        (HOSTS.where("size", ">", 10), "web01", 'where("size", ">", 10): its size is "007".'),
        (HOSTS.where("size", ">", 10), "shop", 'every("host"): it is not of that kind.'),
        (HOSTS.top(1, "bought"), "web02", 'top(1, "bought"): it has no bought.'),
        (HOSTS - name("db01"), "db01", 'the condition - name("db01").'),
        (SERVICES.having("owner").follow("depends_on"), "db01", 'removed "till", on the way'),
        (SERVICES.follow("depends_on"), "db02", "no facts lead there by that path."),
    ],
    ids=str,
)
def test_why_not_names_the_condition(ask, query, missing, cause):
    assert cause in why_not(ask(query), missing, [])


@pytest.mark.parametrize(
    ("query", "reading"),
    [
        (name("shop").follow("depends_on"), "What does shop depend on?"),
        (name("db01").follow("^depends_on+"), "What depends on db01 at any depth?"),
        (name("db01").follow("part_of"), "What is db01 directly part of?"),
        (name("db01").follow("^depends_on{1,2}"), "What depends on db01 within 2 hops?"),
        (name("db01").follow("^depends_on") & name("till"), "Does till depend on db01?"),
        (name("shop").follow("owner"), "the owner of shop"),
        (HOSTS.where("size", ">=", 10).count(), "the number of hosts whose size is at least 10"),
        (HOSTS.where("bought", "<", 2024), "the hosts whose bought is before 2024"),
        (HOSTS.where("patched", "=", False), "the hosts that are not patched"),
        (SERVICES - SERVICES.having("owner"), "the services that have no owner"),
        (
            BIG - BIG.having("owner"),
            "the hosts whose size is greater than 9 and that have no owner",
        ),
        (
            BIG.top(1, "bought"),
            "the host with the latest bought among those whose size is greater than 9",
        ),
        (
            name("shop").follow("depends_on+", leave_out=True),
            "What does shop depend on at any depth?",
        ),
        (SERVICES & name("db01").follow("^depends_on"), "the services that depend on db01"),
        (SERVICES.top(1, "count(depends_on)"), "the service that depends on the most things"),
        (
            HOSTS.top(2, "size").mean("size"),
            "the average size of the 2 hosts with the highest size",
        ),
    ],
    ids=str,
)
def test_readings(ask, query, reading):
    assert ask(query).reading == reading


def test_the_sweep_drops_the_last_condition():
    runtime = pipeline(FLEET).runtime
    legs = Legs(runtime, "", query=HOSTS.having("bought").where("size", ">", 10).count())
    legs_played = ("constrained", "region_on", "drop_condition", "blade_only", "wrong_relation")
    assert [legs.play(leg).answers for leg in legs_played] == [["2"], ["2"], ["3"], ["4"], ["0"]]


def test_a_rival_leg_and_the_real_turn_share_nothing_that_they_read():
    runtime, query = pipeline(FLEET).runtime, HOSTS.sum("size")
    assert Legs(runtime, "", query=query).play("wrong_relation").answers == []
    assert CognitiveTurnPipeline(runtime).run(query).answers == ["31"]


def test_the_terminal_shows_tables_origins_notes_and_cuts_long_lists(fsc):
    many = [(f"n{at:02}", "type", "node") for at in range(60)]
    lines = ["head,relation,tail", *map(",".join, triples(FLEET) + many)]
    Path("facts.csv").write_text("\n".join(lines))

    def shown(query, *options):
        return fsc("ask", "--query", query, "--facts", "facts.csv", *options).out

    assert "web01 —size→ 007  (facts.csv line 10)\n  Note: Left out" in shown(HOSTS.min("size"))
    assert ["web02", "n/a"] in [line.split() for line in shown(HOSTS.table("size")).splitlines()]
    assert "n59" not in shown(every("node"))
    assert "40 more; --all shows them all" in shown(every("node"))
    assert "- n59" in shown(every("node"), "--all")
    assert 'top(1, "size")  [4 → 2 candidates]' in shown(HOSTS.top(1, "size"), "--explain")
    counted = json.loads(shown(HOSTS.count(), "--json"))
    assert counted["trace_hash"] == pipeline(FLEET).run(HOSTS.count()).trace_hash
    slip = fsc("ask", "--query", 'every("host").cont()', "--facts", "facts.csv")
    assert (slip.code, "column 15" in slip.err) == (2, True)


def test_a_part_that_is_used_twice_hashes_as_its_text_does():
    asking = pipeline("a|type|host; b|type|host; a|needs|b")
    hosts = every("host")
    query = hosts - hosts.having("needs", hosts)
    assert asking.run(query).trace_hash == asking.run(parse_query(str(query))).trace_hash


def test_a_misspelt_name_in_a_query_is_suggested_in_its_place():
    turn = pipeline("checkout|needs|db").run(name("checkuot").follow("needs").count())
    assert [each["query"] for each in turn.suggestions] == [
        'name("checkout").follow("needs").count()'
    ]
