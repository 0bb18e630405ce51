import json

import pytest
from lands import PROVINCES, Lands
from support import SHARED, needs_shared
from tables import load_tables

from fsc import ChatRuntime, CognitiveTurnPipeline, Facts, load_facts
from fsc.learn import Example, learn_pack
from fsc.learn.evidence import is_shown
from fsc.learn.proposals import Change, Proposer
from fsc.learn.trials import Trials
from fsc.ratification.meanings import Meaning
from fsc.ratification.pack import parse_pack

FAULTS = SHARED / "inputs" / "faults" / "learning"


def asker(facts, report):
    return CognitiveTurnPipeline(ChatRuntime(facts, parse_pack(report.text))).run


def numbered(*pairs):
    return [Example(str(at), prompt, answers) for at, (prompt, answers) in enumerate(pairs, 1)]


@pytest.fixture(scope="module")
def lands():
    return Lands()


@pytest.fixture(scope="module")
def facts(lands, tmp_path_factory):
    return lands.write(tmp_path_factory.mktemp("lands") / "facts")


@pytest.fixture(scope="module")
def report(lands, facts):
    return learn_pack(lands.examples(PROVINCES[:7]), facts)


def test_words_for_kinds_columns_measures_and_thresholds_carry_over(lands, facts, report):
    ask, unlearned = asker(facts, report), CognitiveTurnPipeline(ChatRuntime(facts)).run
    for example in lands.examples(PROVINCES[7:]):
        assert unlearned(example.prompt).refusal
        assert sorted(ask(example.prompt).answers) == sorted(example.answers), example.prompt
    assert not report.unexplained
    assert report.held_out == report.held_out_exact > 5


def test_learned_words_combine_in_questions_that_no_example_asked(lands, facts, report):
    ask = asker(facts, report)
    major = [town for town, row in lands.towns.items() if row[1] > 150_000]
    assert ask("How many major burghs are there?").answers == [str(len(major))]
    loftier = [town for town, row in lands.towns.items() if row[2] > lands.towns["Alby"][2]]
    assert sorted(ask("Which burghs are loftier than Alby?").answers) == sorted(loftier)


def test_a_threshold_is_learned_for_each_kind(lands, facts):
    towns = [town for town, row in lands.towns.items() if row[1] > 150_000]
    rivers = [river for river, row in lands.rivers.items() if row[1] > 750]
    examples = [each for each in lands.examples(PROVINCES) if "major" in each.prompt]
    examples += numbered(("what are the major rivers", rivers), ("list the major rivers", rivers))
    ask = asker(facts, learn_pack(examples, facts))
    assert ask("How many major towns are there?").answers == [str(len(towns))]
    assert ask("How many major rivers are there?").answers == [str(len(rivers))]


def best_town(lands, province, column, pick=max):
    own = [town for town, row in lands.towns.items() if row[0] == province]
    return [pick(own, key=lambda town: lands.towns[town][column])]


def test_a_known_superlative_may_be_given_a_measure(lands, facts):
    asked = [(f"the most popular town in {p}", best_town(lands, p, 2)) for p in PROVINCES[:6]]
    ask = asker(facts, learn_pack(numbered(*asked), facts))
    assert ask("the most popular town in Istra").answers == best_town(lands, "Istra", 2)
    assert ask("the least popular town in Istra").answers == best_town(lands, "Istra", 2, min)


def test_one_example_teaches_another_word_for_a_bound(lands, facts):
    examples = [each for each in lands.examples(PROVINCES) if "major" in each.prompt]
    one, other = [e._replace(prompt=e.prompt.replace("major", "sizeable")) for e in examples[:2]]
    ask = asker(facts, learn_pack([*examples, one], facts))
    assert sorted(ask(other.prompt).answers) == sorted(other.answers)


def test_wording_that_the_examples_show_to_be_misread_is_refused(lands, facts):
    asking = "which towns are located in {}".format
    misread = [(asking(province), ["Alby", "Bexton"]) for province in PROVINCES[3:6]]
    report = learn_pack(numbered(*misread) + lands.examples(PROVINCES[:2]), facts)
    ask = asker(facts, report)
    assert "would be misread" in ask(asking("Istra")).refusal.message
    assert ask("which towns are in Istra").answers


@pytest.mark.parametrize("word", ["top", "best", "second largest"])
def test_a_word_that_ranks_is_not_learned_as_a_noun_or_as_filler(lands, facts, word):
    towns = {p: [t for t, row in lands.towns.items() if row[0] == p] for p in PROVINCES[:4]}
    examples = numbered(*[(f"list the {word} in {p}", own) for p, own in towns.items()])
    report = learn_pack(examples + lands.examples(PROVINCES[:2]), facts)
    assert asker(facts, report)(f"list the {word} in Istra").refusal


def test_the_order_of_the_examples_makes_no_difference(lands, facts):
    examples = lands.examples(PROVINCES[:2])
    assert learn_pack(examples, facts).text == learn_pack(examples[::-1], facts).text


def test_a_word_may_stand_for_a_path():
    facts = Facts([(f"P{n}", "parent", f"P{n // 2}") for n in range(2, 32)])
    examples = numbered(*[(f"Who is the nan of P{n}?", [f"P{n // 4}"]) for n in (9, 14, 23)])
    assert asker(facts, learn_pack(examples, facts))("Who is P30's nan?").answers == ["P7"]


def test_a_tie_between_namesakes_is_settled_by_a_preference(tmp_path):
    names = ["Arden", "Brisa", "Corvo"]
    for kind, scale in (("province", 1000), ("town", 10)):
        rows = [f"{at},{name},{scale * (at + 2)}" for at, name in enumerate(names)]
        (tmp_path / f"{kind}.csv").write_text("\n".join([f"{kind}_id,name,population", *rows]))
    facts, asking = load_facts(tmp_path), "What is the population of {}?".format
    assert CognitiveTurnPipeline(ChatRuntime(facts)).run(asking("Corvo")).refusal
    report = learn_pack(numbered((asking("Arden"), ["2000"]), (asking("Brisa"), ["3000"])), facts)
    assert asker(facts, report)(asking("Corvo")).answers == ["4000"]


def test_what_the_pack_held_is_kept_as_it_was_written():
    base = '# Ours.\n[tables.towns]\nkey = []  # none\n\n[relations.mentor]\nphrases = ["x"]\n'
    facts = Facts([("Ida", "mentor", "Ove"), ("Ove", "mentor", "Pia")])
    report = learn_pack(numbered(("Who coaches Ove?", ["Pia"])), facts, base=parse_pack(base))
    assert report.text.startswith(base) and parse_pack(report.text).meanings


@pytest.mark.parametrize("word", ["not", "never", "formerly not", "2", "first", "hardly"])
def test_a_word_that_tells_is_never_learned_as_filler(word):
    facts = Facts([(f"A{n}", "owns", f"B{n}") for n in range(5)])
    examples = numbered(*[(f"What does A{n} {word} own?", [f"B{n}"]) for n in range(4)])
    assert asker(facts, learn_pack(examples, facts))(f"What does A4 {word} own?").refusal


def test_many_examples_that_show_no_direction_teach_none():
    pairs = [(f"A{n}", f"B{n}") for n in range(20)]
    pairs += [(tail, head) for head, tail in pairs]
    facts = Facts(
        [(head, "mentor", tail) for head, tail in [*pairs, ("Eva", "Dag"), ("Jo", "Eva")]]
    )
    report = learn_pack(numbered(*[(f"Who does {a} coach?", [b]) for a, b in pairs]), facts)
    assert "equally" in report.unexplained[0][1]
    assert asker(facts, report)("Who does Eva coach?").refusal


@pytest.mark.parametrize("count", [3, 40])
def test_a_mutual_relation_needs_no_direction(count):
    pairs = [(f"A{n}", f"B{n}") for n in range(41)]
    facts = Facts([(a, "spouse", b) for pair in pairs for a, b in (pair, pair[::-1])])
    examples = numbered(*[(f"Who did {a} wed?", [b]) for a, b in pairs[:count]])
    assert asker(facts, learn_pack(examples, facts))("Who did B40 wed?").answers == ["A40"]


def test_a_count_is_never_answered_with_a_name():
    facts = Facts([(f"A{n}", "mentor", f"B{n}") for n in range(4)])
    asking = "Who coaches A{}? I need a number to ring".format
    examples = numbered(("Who coaches A0?", ["B0"]), *[(asking(n), [f"B{n}"]) for n in range(3)])
    ask = asker(facts, learn_pack(examples, facts))
    assert ask(asking(3)).answers == ["B3"]
    assert ask("What is the number of coaches of A3?").answers in ([], ["1"])


def learn_fault(name):
    facts, lines = load_facts(FAULTS / name / "facts.csv"), (FAULTS / name / "examples.jsonl")
    cases = map(json.loads, lines.read_text().splitlines())
    report = learn_pack(numbered(*[(c["prompt"], c["expected_answers"]) for c in cases]), facts)
    return report, asker(facts, report)


@needs_shared
@pytest.mark.parametrize(
    ("name", "said", "prompt", "paths"),
    [
        ("contradiction-explained-by-any-depth", "disagree", "Who coaches Eva?", "mentor ^mentor"),
        ("contradictory-examples", "fits 1, but not 2", "Who backs Eva?", "mentor landlord"),
        ("direction-not-shown-by-examples", "equally", "Who does Eva coach?", "mentor ^mentor"),
        ("one-example-fits-two-paths", "add more", "Who coaches Eva?", "mentor landlord"),
    ],
)
def test_examples_that_do_not_decide_are_reported_and_teach_nothing(name, said, prompt, paths):
    report, ask = learn_fault(name)
    assert said in report.unexplained[0][1] and not report.learned
    suggested = {suggestion["query"] for suggestion in ask(prompt).suggestions}
    assert suggested >= {f'name("Eva").follow("{path}")' for path in paths.split()}


@needs_shared
@pytest.mark.parametrize(
    ("name", "prompt", "answers"),
    [
        ("filter-that-examples-never-needed", "Which seniors does Ida teach?", ["Ann"]),
        ("modifier-learned-as-filler", "For my old list, who coaches Eva?", ["Dag"]),
        ("modifier-learned-as-filler", "Who is the old coach of Eva?", []),
        ("negative-word-learned-as-filler", "Who coaches Eva?", ["Dag"]),
        ("negative-word-learned-as-filler", "Who is unable to coach Eva?", []),
    ],
)
def test_a_learned_phrase_lends_none_of_its_words(name, prompt, answers):
    turn = learn_fault(name)[1](prompt)
    assert turn.answers == answers and (answers or turn.refusal.reason == "unexplained_words")


@pytest.mark.parametrize(
    ("prompt", "answers", "again"),
    [
        ("Which room is the most costly?", ["Cell"], "Which room is the most costly?"),
        ("Which rooms are available?", ["Attic"], "Which rooms are available?"),
        ("Which rooms from LA have a fare over 5?", ["Hall", "Loft"], "List the rooms from LA."),
    ],
)
def test_examples_with_wrong_answers_teach_nothing_that_english_rules_out(
    tmp_path, prompt, answers, again
):
    file = tmp_path / "rooms.csv"
    file.write_text("name,fare,unavailable\nAttic,3,yes\nCell,2,no\nHall,9,no\nLoft,7,no\n")
    facts = load_facts(file)
    report = learn_pack(numbered((prompt, answers), (prompt.rstrip("?"), answers)), facts)
    assert not asker(facts, report)(again).answers
    assert len(report.unexplained) == 2


def test_a_flag_that_is_named_for_the_opposite_is_learned_as_false(tmp_path):
    file = tmp_path / "rooms.csv"
    file.write_text("name,unavailable\nAttic,yes\nHall,no\nLoft,no\n")
    facts, free = load_facts(file), ["Hall", "Loft"]
    examples = numbered(("Which rooms are available?", free), ("List the available rooms", free))
    ask = asker(facts, learn_pack(examples, facts))
    assert ask("Which rooms are not available?").answers == ["Attic"]


def test_a_verb_for_a_mutual_relation_is_learned_from_questions_of_any_shape():
    pairs = [(f"P{n}", f"P{n + step}") for n in range(8) for step in (1, 3)]
    facts = Facts([fact for a, b in pairs for fact in ((a, "adj", b), (b, "adj", a))])
    examples = numbered(("What touches both P0 and P2?", ["P1", "P3"]))
    ask = asker(facts, learn_pack(examples, facts))
    assert sorted(ask("What does P0 touch?").answers) == ["P1", "P3"]


def test_a_word_that_only_goes_with_a_column_is_passed_over_only_beside_it(lands, facts):
    high = [town for town, row in lands.towns.items() if row[2] > 800]
    report = learn_pack(numbered(("which towns have an elevation reading over 800", high)), facts)
    ask = asker(facts, report)
    assert report.learned == ['"reading" adds nothing to a question about elevation.']
    assert ask("list the elevation readings of Alby").answers == [str(lands.towns["Alby"][2])]
    assert ask("which towns have a population reading over 800").refusal


@pytest.mark.parametrize(
    "prompts",
    [
        ["Which town has the highest elevation?", "Show the town with the highest elevation."],
        ["Which town is the second?", "Show the second town."],
    ],
)
def test_wrong_answers_turn_no_word_that_ranks_into_another(lands, facts, prompts):
    lowest = min(lands.towns, key=lambda town: lands.towns[town][2])
    report = learn_pack(numbered(*[(prompt, [lowest]) for prompt in prompts]), facts)
    assert all(meaning.unclear for meaning in parse_pack(report.text).meanings)
    assert len(report.unexplained) == 2


def test_one_example_settles_a_tie(tmp_path):
    for kind, scale in (("province", 1000), ("town", 10)):
        rows = [f"{at},{name},{scale * (at + 2)}" for at, name in enumerate(["Arden", "Brisa"])]
        (tmp_path / f"{kind}.csv").write_text("\n".join([f"{kind}_id,name,population", *rows]))
    facts = load_facts(tmp_path)
    report = learn_pack(numbered(("What is the population of Arden?", ["2000"])), facts)
    assert asker(facts, report)("What is Brisa's population?").answers == ["3000"]


def test_a_threshold_is_learned_from_questions_that_negate_it(lands, facts):
    def minor(province):
        return [t for t, row in lands.towns.items() if row[0] == province and row[1] <= 150_000]

    asked = [(f"which towns in {p} are not sizeable", minor(p)) for p in PROVINCES if minor(p)]
    major = [town for town, row in lands.towns.items() if row[1] > 150_000]
    ask = asker(facts, learn_pack(numbered(*asked), facts))
    assert sorted(ask("list the sizeable towns").answers) == sorted(major)


def test_a_preference_for_a_relation_does_not_choose_between_namesakes(tmp_path):
    (tmp_path / "town.csv").write_text("town_id,name\n1,Arden\n2,Alby")
    (tmp_path / "firm.csv").write_text("firm_id,name\n1,Brill\n2,Arden")
    (tmp_path / "job.csv").write_text("job_id,name,town_id,firm_id\n1,cook,1,1\n2,smith,2,2")
    runtime = ChatRuntime(load_facts(tmp_path), parse_pack('[preferences]\n"follows firm_id" = 9'))
    turn = CognitiveTurnPipeline(runtime).run("Which jobs are in Arden?")
    assert turn.refusal.reason == "ambiguous_subject"


def test_a_word_that_stands_as_a_verb_is_not_learned_as_a_noun(lands, facts):
    rivers = {p: [r for r, row in lands.rivers.items() if row[0] == p] for p in PROVINCES[:5]}
    asked = [(f"what is {province} boasting", own) for province, own in rivers.items()]
    meanings = parse_pack(learn_pack(numbered(*asked), facts).text).meanings
    assert not any(meaning.noun or meaning.kind for meaning in meanings)


def test_a_rival_sense_of_a_learned_word_takes_three_examples(lands, facts):
    asked = [(f"which burghs are in {row[0]}", [river]) for river, row in lands.rivers.items()]
    trials = Trials(numbered(*asked), ChatRuntime(facts))
    change, adopted = Change((Meaning("burghs", kind="river"),)), [Meaning("burgh", kind="town")]
    assert is_shown(change, [0], 1, [], trials)
    assert not is_shown(change, [0, 1], 2, adopted, trials)
    assert is_shown(change, [0, 1, 2], 3, adopted, trials)


def test_a_kind_among_function_words_is_not_marked_as_misread(lands, facts):
    misread = [(f"which towns are in {p}", ["Alby", "Bexton"]) for p in PROVINCES[3:6]]
    report = learn_pack(numbered(*misread), facts)
    assert asker(facts, report)("which towns are in Istra").answers


def test_a_noun_is_not_learned_as_the_key_that_another_table_has(tmp_path):
    tables = {
        "works": "id,title,year/1,Heron,1900/2,Tide,1910/3,Reed,1920/4,Moss,1930",
        "shows": "id,title/1,Dusk/2,Salt",
        "loans": "work_id,show_id,fee/1,1,5/2,1,6/3,2,7",
    }
    facts = load_tables(tmp_path, tables)
    trials = Trials(numbered(("which gems are in Dusk", ["Heron", "Tide"])), ChatRuntime(facts))
    changes = Proposer(trials).of_meanings(0, []).changes
    proposed = {(each.kind, each.noun) for change in changes for each in change.meanings}
    assert ("works", "") in proposed and ("", "work_id") not in proposed


def test_a_quality_is_not_learned_as_part_of_a_kind(lands, facts):
    towns = {p: [t for t, row in lands.towns.items() if row[0] == p] for p in PROVINCES[:1]}
    report = learn_pack(numbered(*[(f"popular towns in {p}", towns[p]) for p in towns]), facts)
    assert asker(facts, report)("popular towns in Istra").refusal


def test_better_is_learned_with_best(lands, facts):
    def above(town):
        return [each for each, row in lands.towns.items() if row[2] > lands.towns[town][2]]

    asked = [(f"which towns are better than {t}", above(t)) for t in ("Alby", "Corton", "Fenby")]
    ask = asker(facts, learn_pack(numbered(*asked), facts))
    assert ask("What is the best town in Istra?").answers == best_town(lands, "Istra", 2)


def test_examples_may_show_that_readings_can_assume_more(tmp_path):
    tables = {
        "artists": "id,name/1,Ida/2,Ove/3,Una",
        "works": "id,title,artist_id,kind/1,Heron,1,drawing/2,Tide,1,print/3,Reed,2,drawing"
        "/4,Moss,2,print/5,Fern,3,drawing",
    }
    facts = load_tables(tmp_path, tables)
    assert (
        "assumes too much"
        in CognitiveTurnPipeline(ChatRuntime(facts)).run("drawings by una").surface
    )
    report = learn_pack(
        numbered(("drawings by ida", ["Heron"]), ("prints by ove", ["Moss"])), facts
    )
    assert list(parse_pack(report.text).preferences) == ["assumes more"]
    assert asker(facts, report)("drawings by una").answers == ["Fern"]


def test_many_examples_that_words_explain_are_left_to_the_parser():
    facts = Facts([(f"s{n}", "calls", f"s{n + 1}") for n in range(40)])
    asked = [(f"What does s{n} talk to?", [f"s{n + 1}"]) for n in range(36)]
    report = learn_pack(numbered(*asked), facts)
    assert parse_pack(report.text).learned is None
    assert asker(facts, report)("Who talks to s5?").answers == ["s4"]


def test_a_pack_with_no_last_line_end_keeps_its_verb_beside_a_model_of_paths():
    calls = [(f"s{n}", "calls", f"s{n + 1}") for n in range(20)]
    facts = Facts(calls + [(f"s{n}", "owner", f"t{n}") for n in range(20)])
    asked = [(f"Which services feed s{n}?", [f"s{n + 1}"]) for n in range(10)]
    asked += [(f"Which services does s{n} talk to?", [f"s{n + 1}"]) for n in range(10)]
    asked += [(f"Who babysits s{n}?", [f"t{n}"]) for n in range(10)]
    asked += [(f"What does t{n} babysit?", [f"s{n}"]) for n in range(10)]
    base = parse_pack('[[meanings]]\nwords = "feed"\nverb = "^calls"')
    report = learn_pack(numbered(*asked), facts, base=base, margin=1)
    assert parse_pack(report.text).learned is not None
    assert asker(facts, report)("What does s5 feed?").answers == ["s4"]
    turned = report.text.replace('verb = "^calls"', 'verb = "calls"', 1)
    ask = CognitiveTurnPipeline(ChatRuntime(facts, parse_pack(turned))).run
    assert ask("What feeds s5?").answers == ["s4"]
