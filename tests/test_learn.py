import json
import random
import re
from collections import Counter

import pytest
from support import SHARED, command, needs_shared
from worlds import Catalogue, World

from fsc import ChatRuntime, CognitiveTurnPipeline, Facts, InputError, load_facts
from fsc.learn import Example, learn_pack
from fsc.ratification.pack import parse_pack
from fsc_evals.cases import load_cases


def asker(facts, pack_text, **options):
    return CognitiveTurnPipeline(ChatRuntime(facts, parse_pack(pack_text)), **options).run


def outcomes(ask, examples):
    turns = [(ask(example.prompt), example.answers) for example in examples]
    return Counter("refused" if t.refusal else t.answers[0] in gold for t, gold in turns)


@pytest.fixture(scope="module")
def world():
    return World(1)


@pytest.fixture(scope="module")
def examples(world):
    return world.examples(900, partial=0.2, wrong=0.03)


@pytest.fixture(scope="module")
def report(world, examples):
    return learn_pack(examples, world.facts())


@pytest.fixture(scope="module")
def ask(world, report):
    return asker(world.facts(), report.text)


@pytest.fixture(scope="module")
def person(world):
    return next(name for name in world.people if world.follow(name, ["spouse", "nationality"]))


def test_the_world_is_hard_most_wordings_occur_once_and_chains_return(world, examples):
    people = set(world.people)
    cut = [example.prompt.split() for example in examples]
    wordings = Counter(" ".join(word for word in words if word not in people) for words in cut)
    assert list(wordings.values()).count(1) > 700
    assert sum(example.answers[0] in example.prompt.split() for example in examples) > 20


def test_it_carries_over_to_new_questions_despite_wrong_examples(world, ask):
    found = outcomes(ask, world.examples(300))
    assert found[True] >= 0.96 * 300 and found[False] <= 3


def test_it_reports_its_accuracy_and_the_examples_that_it_cannot_explain(world, examples, report):
    assert report.held_out > 100
    assert report.held_out >= report.held_out_answered >= report.held_out_first_hit
    assert report.held_out_first_hit > 0.85 * report.held_out
    people, by_id = set(world.people), {example.id: example for example in examples}
    wrong = 0
    for name, _ in report.unexplained:
        (subject,) = people.intersection(by_id[name].prompt.split())
        truth = world.follow(subject, name.split()[1].split("/"))
        wrong += set(truth).isdisjoint(by_id[name].answers)
    assert wrong >= 0.7 * len(report.unexplained) > 0


@pytest.mark.parametrize(
    ("wording", "stray"),
    [
        ("what is not the nation of {} 's other half ?", "not"),
        ("what was never the nation of {} 's other half ?", "never"),
        ("what is the nation of {} 's other half before 1990 ?", "before 1990"),
        ("what is the nation of {} 's robotic other half ?", "robotic"),
    ],
)
def test_words_that_the_pack_cannot_account_for_are_refused_by_name(
    world, ask, person, wording, stray
):
    plain = ask(f"what is the nation of {person} 's other half ?")
    assert sorted(plain.answers) == world.follow(person, ["spouse", "nationality"])
    refusal = ask(wording.format(person)).refusal
    assert refusal.reason == "unexplained_words" and f'"{stray}"' in refusal.message


def test_a_wider_margin_refuses_close_calls_and_names_both_readings(world, report, person):
    strict = report.text.replace(f"margin = {report.margin}\n", "margin = 100000\n")
    turn = asker(world.facts(), strict)(f"what is the nation of {person} 's other half ?")
    assert turn.ratification_outcome == "demoted"
    assert "too close to call: spouse/nationality or " in turn.refusal.message


def test_wording_that_needed_no_pack_keeps_its_hash(world, ask, person):
    prompt = f"What is {person}'s spouse's nationality?"
    unlearned = asker(world.facts(), "")(prompt)
    assert unlearned.answers and ask(prompt).trace_hash == unlearned.trace_hash


def test_relations_with_long_names_are_asked_for_by_their_last_part():
    world = Catalogue(2, people=400)
    ask = asker(world.facts(), learn_pack(world.examples(300, hops=(2,)), world.facts()).text)
    found = outcomes(ask, world.examples(100, hops=(2,)))
    assert found[True] >= 96


def studio():
    draw = random.Random(0)
    facts = []
    for film in range(60):
        facts += [(f"Film {film}", "made_by", f"Maker {film % 15}")]
        facts += [(f"Film {film}", "score", draw.choice(["good", "bad"]))]
        facts += [(f"Film {film}", "label", f"label {draw.randrange(20)}")]
    facts += [("Film 0", "label", "good"), ("Film 1", "label", "bad")]
    return facts


def studio_examples(wording, path, leave_out=False):
    run = CognitiveTurnPipeline(ChatRuntime(Facts(studio()))).run
    for film in (f"Film {number}" for number in range(20)):
        answers = run(film, path=path, never=[film] if leave_out else None).answers
        yield Example(f"{wording} {film}", wording.format(f"[{film}]"), answers)


def test_leaving_the_subject_out_belongs_to_the_wording():
    others, whole = "which others share a maker with {}", "list the catalogue of the maker of {}"
    examples = [
        *studio_examples(others, "made_by/^made_by", leave_out=True),
        *studio_examples(whole, "made_by/^made_by"),
    ]
    ask = asker(Facts(studio()), learn_pack(examples, Facts(studio())).text)
    assert sorted(ask(others.format("Film 44")).answers) == ["Film 14", "Film 29", "Film 59"]
    assert "Film 44" in ask(whole.format("Film 44")).answers


def test_a_detour_that_ends_where_one_hop_does_is_not_learned():
    examples = [
        *studio_examples("verdict on {}", "score"),
        *studio_examples("{} by whom", "made_by"),
    ]
    ask = asker(Facts(studio()), learn_pack(examples, Facts(studio())).text)
    assert ask("verdict on Film 44").intent.question.path == "score"


@pytest.fixture(scope="module")
def plant_room():
    facts = [(f"Pump {n}", "located in", f"Room {n % 7}") for n in range(30)]
    facts += [(f"Pump {n}", "powered by", f"Pump {n // 2}") for n in range(1, 30)]
    facts += [(f"Ann {n}", "reports to", f"Ann {n // 2}") for n in range(1, 30)]
    run = CognitiveTurnPipeline(ChatRuntime(Facts(facts))).run
    wordings = [
        ("Where is Pump {}?", "located in"),
        ("Where is Pump {} kept?", "located in"),
        ("Where can I find Pump {}?", "located in"),
        ("Where does Pump {} get its power from?", "powered by"),
        ("What feeds Pump {}?", "powered by"),
        ("What does Pump {} feed?", "^powered by"),
        ("Who works for Ann {}?", "^reports to"),
        ("Who is Ann {}'s boss?", "reports to"),
        ("Who is the boss of Ann {}?", "reports to"),
    ]
    examples = [
        Example(prompt, prompt, run(re.search(r"\w+ \d+", prompt)[0], path=path).answers)
        for wording, path in wordings
        for prompt in map(wording.format, range(1, 12))
    ]
    return asker(Facts(facts), learn_pack(examples, Facts(facts), margin=10).text)


def test_a_cue_that_was_never_seen_on_a_hop_is_given_no_direction(plant_room):
    assert plant_room("Where does Pump 14 get its power from?").answers == ["Pump 7"]
    assert plant_room("What does Pump 14 get power from?").answers in ([], ["Pump 7"])
    assert "Pump 7" not in plant_room("What gets its power from Pump 14?").answers


def test_a_cue_beside_a_plain_word_names_its_own_hop(plant_room):
    assert sorted(plant_room("Who works for Ann 14's boss?").answers) == ["Ann 14", "Ann 15"]


def test_with_nothing_to_learn_it_says_why():
    with pytest.raises(InputError, match='no fact names its answer "Nobody"'):
        learn_pack([Example("1", "who made [Film 1]", ["Nobody"])], Facts(studio()))


def test_the_command_writes_one_pack_in_any_process_and_row_order(tmp_path):
    world = World(4, people=200)
    cases = [
        {"id": e.id, "prompt": e.prompt, "expected_answers": e.answers} for e in world.examples(80)
    ]
    facts, packs = [",".join(fact) for fact in world.facts().triples()], []
    for seed in ("1", "2"):
        cases.reverse()
        facts.reverse()
        (tmp_path / "cases.jsonl").write_text("\n".join(map(json.dumps, cases)))
        (tmp_path / "facts.csv").write_text("\n".join(["head,relation,tail", *facts]))
        arguments = ("learn", "cases.jsonl", "--facts", "facts.csv", "--out", "pack.toml")
        done = command("fsc", *arguments, cwd=tmp_path, env={"PYTHONHASHSEED": seed})
        assert done.returncode == 0 and "examples set aside" in done.stdout, done.stderr
        packs.append((tmp_path / "pack.toml").read_text())
    assert packs[0] == packs[1]


@needs_shared
def test_metaqa_from_one_slice_of_its_examples_to_another():
    data = SHARED / "data" / "metaqa"
    facts, cases = load_facts(data / "facts.txt"), load_cases(data / "examples.jsonl")
    examples = [Example(case.id, case.prompt, case.expected_answers) for case in cases]
    examples = [example for example in examples if "3hop" not in example.id]  # slow to search
    ask = asker(facts, learn_pack(examples[::15], facts).text)
    unseen = examples[7::60]
    for reword in (str, lambda text: text.replace("[", "").replace("]", "")):
        found = outcomes(ask, [each._replace(prompt=reword(each.prompt)) for each in unseen])
        assert found[True] >= 0.93 * len(unseen) and found[False] <= 0.02 * len(unseen)
