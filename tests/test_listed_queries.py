"""A pack's `[[queries]]`, as a person writes them and as they are learned."""

import itertools
import json
import operator
import re
from pathlib import Path

import pytest
from lands import PROVINCES, Lands

from fsc import ChatRuntime, CognitiveTurnPipeline, Facts, InputError, InputWarning, load_facts
from fsc.learn import Example, learn_pack
from fsc.learn.listing.cues import Cues
from fsc.learn.listing.steps import Steps
from fsc.learn.listing.wordings import uses_of
from fsc.learn.listing.world import World
from fsc.ratification.pack import parse_pack
from fsc.ratification.slots import filled, values_of
from fsc.ratification.words import Words


@pytest.fixture(scope="module")
def lands():
    return Lands()


@pytest.fixture(scope="module")
def facts(lands, tmp_path_factory):
    return lands.write(tmp_path_factory.mktemp("lands") / "facts")


def asker(facts, text):
    return CognitiveTurnPipeline(ChatRuntime(facts, parse_pack(text))).run


def listing(text, query):
    return f"[[queries]]\ntext = '{text}'\nquery = '{query}'\n"


def learned(facts, pairs):
    examples = [Example(prompt, prompt, list(map(str, answers))) for prompt, answers in pairs]
    return learn_pack([each for each in examples if each.answers], facts)


def towns_in(lands, province):
    return {town: row for town, row in lands.towns.items() if row[0] == province}


ROOM = listing(
    "Where in {province} is there room for {number}?",
    '(name("{province}").follow("^province") & every("town")).where("population", ">", "{number}")',
)


@pytest.mark.parametrize(
    "prompt",
    [
        "Where in Arden is there room for 150000?",
        "where in [arden] is there a room for 150,000",
        "Where in Arden is there room for 150 thousand? Please",
    ],
)
def test_a_listed_wording_takes_any_name_and_number(lands, facts, prompt):
    turn = asker(facts, ROOM)(prompt)
    assert turn.answers == sorted(t for t, r in towns_in(lands, "Arden").items() if r[1] > 150_000)
    assert turn.ratification_outcome == "ratified" and turn.chains


@pytest.mark.parametrize(
    "prompt",
    [
        "Where in Arden is there no room for 150000?",
        "Where in Alby is there room for 150000?",
        "Where in Arden is there room for 150000 goats?",
        "Where in Arden is there room?",
    ],
)
def test_other_words_or_a_thing_of_another_kind_do_not_match(facts, prompt):
    assert asker(facts, ROOM)(prompt).refusal.reason != "empty_region"


def test_a_misspelt_name_in_a_listed_wording_is_suggested(facts):
    ask = asker(facts, ROOM)
    right = ask("Where in Dunmar is there room for 5?").query
    assert ask("Where in Dunmarr is there room for 5?").suggestions[0]["query"] == right


def test_two_slots_of_a_kind_and_a_name_that_is_spelt_out():
    facts = Facts([(a, "knows", b) for a, b in ["PX", "PY", "QX", "QY", "QZ"]])
    query = 'name("{name}").follow("knows") & name("{name#2}").follow("knows") - name("y")'
    ask = asker(facts, listing("Whom might {name} and {name#2} gossip about?", query))
    assert ask("Whom might [P] and Q gossip about?").answers == ["X"]


@pytest.mark.parametrize(
    ("text", "query", "cause"),
    [
        ("Who is {town}?", 'name("{river}")', "same slots"),
        ("{town} or {town}", 'name("{town}")', "each once"),
        ("{town}", 'name("{town}")', "a word besides"),
        ("Visit {town}", 'name("{town}"', "cannot read the query"),
    ],
)
def test_a_malformed_entry_is_an_error(facts, text, query, cause):
    with pytest.raises(InputError, match=f"queries.0: .*{cause}"):
        asker(facts, listing(text, query))


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("Visit {lake}", 'name("{lake}").follow("province")'),
        ("Visit {town}", 'name("{town}").follow("mayor")'),
        ("Visit {mayor}", 'every("town").where("name", "=", "{mayor}")'),
        ("Visit {town}", 'name("{town}") | name("Atlantis")'),
    ],
)
def test_an_entry_that_the_facts_do_not_bear_out_is_left_out_with_a_warning(facts, text, query):
    with pytest.warns(InputWarning, match="queries.0"):
        assert asker(facts, listing(text, query))("Visit Alby").refusal


def views(lands, province):
    towns = towns_in(lands, province)
    return [max(towns, key=lambda town: towns[town][2])]


WORDINGS = {
    "from where in {} would one get the best view": views,
    "{} is where i am so how many souls could i meet in its towns": lambda lands, province: [
        sum(row[1] for row in towns_in(lands, province).values())
    ],
    "i never go to {} so what rivers are left for me": lambda lands, province: [
        river for river, row in lands.rivers.items() if row[0] != province
    ],
    "somewhere airy to lodge when visiting {}": lambda lands, province: [
        town for town, row in towns_in(lands, province).items() if row[2] > 300
    ],
}


@pytest.fixture(scope="module")
def report(lands, facts):
    asked = itertools.product(WORDINGS.items(), PROVINCES[1:])
    return learned(facts, [(text.format(p), answers(lands, p)) for (text, answers), p in asked])


@pytest.mark.parametrize("wording", WORDINGS)
def test_a_wording_that_no_words_explain_is_learned_whole(lands, facts, report, wording):
    turn = asker(facts, report.text)(wording.format("Arden"))
    assert sorted(turn.answers) == sorted(map(str, WORDINGS[wording](lands, "Arden")))
    assert len(parse_pack(report.text).queries) == len(WORDINGS) and not report.unexplained


def test_learning_again_keeps_what_is_listed_and_adds_nothing(lands, facts, report):
    wording, answers = next(iter(WORDINGS.items()))
    examples = [Example(p, wording.format(p), answers(lands, p)) for p in PROVINCES[:3]]
    assert learn_pack(examples, facts, base=parse_pack(report.text)).text == report.text


@pytest.mark.parametrize(
    "wording",
    [
        "from where in {} would one not get the best view",
        "from where in {} would one get the least view",
        "from where in {} would one get a view",
        "from where in {} would one get the best view of 7",
    ],
)
def test_a_query_negates_ranks_and_counts_only_as_its_words_do(lands, facts, wording):
    report = learned(facts, [(wording.format(p), views(lands, p)) for p in PROVINCES[:8]])
    assert asker(facts, report.text)(wording.format("Istra")).refusal


def test_one_example_that_disagrees_keeps_a_wording_unlisted(lands, facts):
    wording = next(iter(WORDINGS))
    pairs = [(wording.format(p), views(lands, p)) for p in PROVINCES[:8]]
    assert not parse_pack(
        learned(facts, [*pairs, (wording.format("Istra"), ["Alby"])]).text
    ).queries


def test_one_example_shows_no_ranking(lands, facts):
    pair = (next(iter(WORDINGS)).format("Arden"), views(lands, "Arden"))
    assert not parse_pack(learned(facts, [pair]).text).queries


def test_every_step_of_the_search_gives_what_the_engine_does(facts):
    runtime = ChatRuntime(facts)
    parser = runtime.seed.parser(runtime.knowledge)
    words = Words("not the best other than Alby or over 400")
    use = next(iter(uses_of(parser.lattice(words, runtime.knowledge)).values()))
    values = {
        slot: values_of(claim.sense) for slot, claim in zip(use.slots(), use.fillers, strict=True)
    }
    world = World(runtime.knowledge, parser.lexicon.graph)
    steps = Steps(world, Cues(use.lattice, use.places(), True), use.slots(), [use.filling()], 1)
    first = [*steps.starts()]
    first += [each for node in first for each in steps.grown(node)]
    nodes = first + [each for node in first for each in steps.grown(node)]
    for a, b in itertools.combinations(first, 2):
        nodes += steps.joined(a, b) if a.place == b.place and not a.used & b.used else []
    assert len(nodes) > 500
    for node in nodes:
        assert runtime.gives(filled(node.query, values)) == node.sets[0], node.query


def test_one_wrong_answer_in_ten_does_not_keep_a_wording_unlisted(lands, facts):
    wording = next(iter(WORDINGS))
    pairs = [(wording.format(p), views(lands, p)) for p in PROVINCES[2:]]
    report = learned(facts, [*pairs, (wording.format("Brisa"), ["Alby"])])
    assert asker(facts, report.text)(wording.format("Arden")).answers == views(lands, "Arden")
    assert [case for case, _ in report.unexplained] == [wording.format("Brisa")]


def test_a_listed_wording_does_not_choose_between_namesakes(tmp_path):
    (tmp_path / "province.csv").write_text("province_id,name,population\n1,Arden,900\n2,Elst,800")
    (tmp_path / "town.csv").write_text("town_id,name,population\n1,Arden,9\n2,Alby,8")
    text = listing("What is the population of {town}?", 'name("{town}").follow("population")')
    ask = asker(load_facts(tmp_path), text)
    assert ask("What is the population of Arden?").refusal.reason == "ambiguous_subject"
    assert ask("What is the population of Elst?").answers == ["800"]
    preferring = asker(load_facts(tmp_path), text + '[preferences]\n"names province" = 5')
    assert preferring("What is the population of Arden?").answers == ["900"]


TEAMS = (
    "team_id,name,city,budget,grade,line 2,number\n1,Foxes,Oslo,400,A,Annex,red-x"
    "\n2,Herons,OSLO,300,B,Annex,blue-y\n3,Badgers,Bern,200,A,Mill,red-x\n4,Voles,Lima,100,B,Mill,tan-z"
)


@pytest.fixture
def teams(tmp_path):
    (tmp_path / "teams.csv").write_text(TEAMS)
    (tmp_path / "games.csv").write_text("game_id,name,team_id\n1,Derby,1\n2,Cup,3")
    return load_facts(tmp_path)


@pytest.mark.parametrize(
    ("text", "query", "prompt", "answers"),
    [
        ("Who trains past {city}?", '.where("city", "!=", "{city}")', "oslo", "Badgers Voles"),
        ("Who hides at {line 2}?", '.where("line 2", "=", "{line 2}")', "Mill", "Badgers Voles"),
        ("Who wears {number}?", '.where("number", "=", "{number}")', "tan-z", "Voles"),
        ("What is {teams}?", ' & name("{teams}")', "Foxes", "Foxes"),
    ],
)
def test_odd_columns_and_wordings(teams, text, query, prompt, answers):
    ask = asker(teams, listing(text, 'every("teams")' + query))
    assert ask(re.sub("{.*}", prompt, text)).answers == answers.split()


@pytest.mark.parametrize(
    "wording", ["Which teams have a kitty north of {}, pal?", "Which teams don't top {} in kitty?"]
)
def test_a_bound_is_not_listed_until_an_example_shows_whether_it_is_strict(teams, wording):
    def pairs(*bounds):
        budgets = {"Foxes": 400, "Herons": 300, "Badgers": 200, "Voles": 100}
        keeps = operator.gt if "north" in wording else operator.le
        return [(wording.format(b), [t for t in budgets if keeps(budgets[t], b)]) for b in bounds]

    assert not parse_pack(learned(teams, pairs(150, 250, 350)).text).queries
    ((prompt, answers),) = pairs(300)
    turn = asker(teams, learned(teams, pairs(150, 200, 350)).text)(prompt)
    assert sorted(turn.answers) == (sorted(answers) if "north" in wording else [])


def test_two_measures_that_differ_for_few_things_are_still_rivals(tmp_path):
    rows = [f"{n},T{n},{n // 2},{n},{n if n != 41 else 0}" for n in range(2, 60)]
    (tmp_path / "tunes.csv").write_text("\n".join(["tune_id,name,band_id,span,bulk", *rows]))
    bands = [f"{n},Band{n}" for n in range(1, 30)]
    (tmp_path / "bands.csv").write_text("\n".join(["band_id,name", *bands]))
    facts, asking = load_facts(tmp_path), "from Band{} what drags on the most, man".format
    pairs = [(asking(n), [f"T{2 * n + 1}"]) for n in (1, 2, 3, 4)]
    assert asker(facts, learned(facts, pairs).text)(asking(20)).refusal
    report = learned(facts, [*pairs, (asking(20), ["T41"])])
    assert '"span"' in asker(facts, report.text)(asking(9)).query


@pytest.mark.parametrize("wording", ["What about {}?", "Which of those hang out in {}?"])
def test_a_follow_up_is_never_listed(teams, wording):
    cities = {"Bern": "Badgers", "Lima": "Voles", "Oslo": "Foxes"}
    report = learned(teams, [(wording.format(city), [team]) for city, team in cities.items()])
    assert not parse_pack(report.text).queries


def test_a_listed_wording_does_not_override_a_follow_up(teams):
    text = listing("What about {teams}?", 'name("{teams}").follow("budget")')
    ask = asker(teams, text)
    assert ask("What about Voles?").answers == ["100"]
    ask("What is the city of Badgers?")
    assert ask("What about Voles?").refusal


def test_cases_with_a_prime_are_not_learned_from(fsc, teams, tmp_path):
    cases = [
        {"id": "1", "prompt": "What is the budget of Voles?", "expected_answers": ["100"]},
        {"id": "2", "prime": ["Hi"], "prompt": "Its kitty, Foxes?", "expected_answers": ["400"]},
    ]
    Path("cases.jsonl").write_text("\n".join(map(json.dumps, cases)))
    done = fsc("learn", "cases.jsonl", "--facts", tmp_path / "teams.csv", "--out", "pack.toml")
    assert "from 1 examples" in done.out and "have a prime" in done.out


def test_one_example_lists_no_query_that_passes_by_a_kind_that_it_names(lands, facts):
    others = sorted(set(towns_in(lands, "Arden")) - {"Alby"})
    listed = [
        parse_pack(learned(facts, [(f"what other towns share a {noun} with Alby", others)]).text)
        for noun in ("province", "river")
    ]
    assert [len(pack.queries) for pack in listed] == [1, 0]


def test_a_comma_between_two_slots_is_passed_over(lands, facts):
    query = 'name("{town}").having("province", name("{province}")).follow("elevation")'
    ask = asker(facts, listing("How airy is {town}, {province}?", query))
    for prompt in ("How airy is Alby, Arden?", "How airy is Alby Arden?"):
        assert ask(prompt).answers == [str(lands.towns["Alby"][2])]


def test_an_article_is_not_taken_for_a_cell(teams):
    runtime = ChatRuntime(teams)
    parser = runtime.seed.parser(runtime.knowledge)
    uses = uses_of(parser.lattice(Words("who has a den in Oslo"), runtime.knowledge))
    assert [use.text() for use in uses.values()] == ["who has a den in {city}"]
