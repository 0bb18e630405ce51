"""The parser never answers another question than the one asked."""

import json
import random

import pytest
from shop import asking, runtime
from support import SHARED, needs_shared, pipeline
from test_asking import READ

from fsc import ChatRuntime, CognitiveTurnPipeline, Facts, every, load_facts, name, ratify_intent
from fsc.ratification.gate import Proposal
from fsc.ratification.lexicon.senses import Claim, Sense

PROMPTS = [line.split(" | ")[0] for line in READ.strip().split("\n")]


def lies_about(honest):
    """Proposals that would answer "Which customers have no orders?" with those that have some."""
    claims, lattice = honest.claims, honest.lattice
    having = every("customers").having("^customer_id")
    at, denial = next((at, c) for at, c in enumerate(claims) if c.sense.category == "no")

    def instead(*others):
        return Proposal(having, [*claims[:at], *others, *claims[at + 1 :]], lattice)

    filler = claims[0].sense
    return {
        "claims a negation that its query lacks": instead(denial),
        "leaves the negation out": instead(),
        "calls it filler": instead(Claim(denial.start, denial.end, filler)),
        "makes up a sense": instead(Claim(denial.start, denial.end, Sense("idle"))),
        "counts another word twice": instead(claims[at - 1]),
        "asks about other things": Proposal(name("x") - name("y"), claims, lattice),
    }


def test_the_gate_demotes_a_proposer_that_lies():
    prompt, shop = "Which customers have no orders?", runtime("tables")
    honest = shop.read(prompt)
    assert ratify_intent(honest, shop.field(prompt)) == "ratified"
    for how, lie in lies_about(honest).items():
        lie.accounted = honest.lattice.words.words
        assert ratify_intent(lie, shop.field(prompt)) == "demoted", how


def random_query(draw):
    kind, texts, number = draw.choice(
        [
            ("customers", {"country": ["France", "Peru"], "city": ["Lyon", "Oslo"]}, "age"),
            ("products", {"category": ["kitchen", "home"]}, "price"),
        ]
    )
    link = f"^{kind[:-1]}_id"
    query = every(kind)
    for _ in range(draw.randint(0, 2)):
        column = draw.choice(list(texts))
        equal = (column, "=", draw.choice(texts[column]))
        op = draw.choice(["<", "<=", ">", ">="])
        query = draw.choice(
            [
                query.where(*equal),
                query - query.where(*equal),
                query.where(number, op, draw.choice([6, 25, 38, 45])),
                query.having(link),
                query - query.having(link),
                query.where(f"count({link})", op, 2),
                query.having(link, every("orders").where("quantity", op, 2)),
            ]
        )
    ends = [query, query.count(), query.follow(draw.choice(list(texts))), query.mean(number)]
    return draw.choice([*ends, query.max(number), query.top(2, number), query.bottom(1, number)])


def test_a_querys_reading_asked_as_a_question_gives_its_answers():
    draw = random.Random(7)
    for _ in range(300):
        turn = asking("tables").run(random_query(draw))
        again = asking("tables").run(turn.reading)
        assert again.query is not None, turn.reading
        assert sorted(again.answers) == sorted(turn.answers), (turn.reading, again.query)


@pytest.mark.parametrize("word", ["zorp", "not", "never", "without", "17"])
def test_an_added_word_never_leaves_the_query_the_same(word):
    draw = random.Random(word)
    for prompt in PROMPTS:
        query, words = asking("tables").run(prompt).query, prompt.split()
        for at in draw.sample(range(len(words)), 3):
            changed = " ".join([*words[:at], word, *words[at:]])
            assert asking("tables").run(changed).query != query, changed


FRAMES = ["What is the office of {}?", "What does {} cause?", "Who wrote the {}?"]
FRAMES += ["Is {} part of {}?", "What is the office of the head of {}?", "What is {} part of?"]
NAMES = ["Mill", "Head of Mill", "head of Mill", "Well", "The Well", "rain", "rain directly"]
NAMES += ["leaf", "leaf part", "Orn", "Orn?", "office", "a part of b", "a", "b", "Ove", "Ida"]


def test_a_remembered_frame_gives_what_a_fresh_search_does():
    draw = random.Random(3)
    relations = ["office", "head", "causes", "wrote", "part_of", "has_part"]
    for _ in range(8):
        names = draw.sample(NAMES, 9)
        facts = Facts([(each, r, draw.choice(names)) for each in names for r in relations])
        warm = CognitiveTurnPipeline(ChatRuntime(facts))
        for _ in range(40):
            prompt = draw.choice(FRAMES).format(*draw.choices(names, k=2))
            fresh, turn = CognitiveTurnPipeline(ChatRuntime(facts)).run(prompt), warm.run(prompt)
            assert (turn.trace_hash, turn.notes) == (fresh.trace_hash, fresh.notes), prompt
    asked = pipeline("Ida|office|Orn; Ove|office|Bree")
    intents = [asked.run(f"What is the office of {each}?").intent for each in ("Ida", "Ove")]
    assert [isinstance(each, Proposal) for each in intents] == [True, False]


@pytest.mark.parametrize(
    ("facts", "prompt", "answers", "said"),
    [
        ("Bo|reports|x; leak|reported_by|Ida", "Who reported leak?", "", "reported_by"),
        ("Ann|owns|van; van|owned_by|Flo", "Who owns van?", "Ann", "gives Flo"),
        ("Gil|wrote|The Well; Hal|wrote|Well", "Who wrote the Well?", "", '"The Well" or "Well"'),
        ("a|causes|b; b|causes|c", "What does a directly cause?", "b", "directly"),
        ("a|depends_on|b; b|depends_on|c", "What does a ultimately depend on?", "b c", ""),
        ("a|depends_on|b; b|depends_on|c", "What does a depend on?", "b", "deeper"),
        ("Mara|founded|Kiln; Kiln|found_by|Ulf", "Who found Kiln?", "Ulf", ""),
        ("Mara|founded|Kiln; Kiln|found_by|Ulf", "What did Mara found?", "Kiln", ""),
        ("pump|has_part|seal; cog|part_of|pump", "What are the parts of pump?", "cog", "seal"),
        ("pump|has_part|seal; cog|part_of|pump", "What parts does pump have?", "seal", "cog"),
        ("van|owner|Bob", "Which owner is Bob?", "", ""),
        ("Pia|taps|keg", "Who taped keg?", "", ""),
        ("Ove|plans|deck", "Who planed deck?", "", ""),
        (
            "Mill|head|Ove; Ove|office|Bree; Head of Mill|office|Orn",
            "What is the office of the head of Mill?",
            "",
            "head/office",
        ),
        ("Ines|works_at|Dye; Ines|worked_at|Mill", "Where does Ines work?", "Dye", ""),
        ("Ines|works_at|Dye; Ines|worked_at|Mill", "Where did Ines work?", "Mill", ""),
        ("I|is_member_of|choir; I|was_member_of|band", "What was I a member of?", "band", ""),
        ("Ada|shepherds|Kit; Kit|shepherds|Rex", "Who is Kit's shepherd?", "Rex", "plural noun"),
    ],
)
def test_wording_that_is_easily_misread(facts, prompt, answers, said):
    turn = pipeline(facts).run(prompt)
    assert turn.answers == answers.split(), turn.surface
    assert said in " ".join([turn.surface, *turn.notes])


def test_a_column_called_cause_is_a_noun(tmp_path):
    file = tmp_path / "incidents.csv"
    file.write_text("incident,cause,owner,level\noutage 7,storm,Ida,high\noutage 8,mice,Ove,low\n")
    turn = CognitiveTurnPipeline(ChatRuntime(load_facts(file))).run(
        "What is the cause of outage 7?"
    )
    assert turn.answers == ["storm"]


def test_a_schema_of_ten_thousand_relations_is_asked_like_any_other():
    asked = pipeline([(f"thing {n}", f"link {n} to", f"end {n}") for n in range(10_000)])
    assert asked.run("What does thing 77 link 77 to?").answers == ["end 77"]


@needs_shared
@pytest.mark.parametrize("lane", ["sbom", "dbt", "catalog", "countries", "chinook", "routes"])
def test_on_real_data_most_questions_are_answered_and_none_wrongly(lane):
    folder = SHARED / "data" / lane
    loaded, right = ChatRuntime(load_facts(*folder.glob("facts*"))), 0
    for case in map(json.loads, (folder / "cases.jsonl").read_text().splitlines()):
        talk = CognitiveTurnPipeline(loaded.fork())
        turn = [talk.run(prompt) for prompt in [*case.get("prime", []), case["prompt"]]][-1]
        if turn.query is not None and turn.ratification_outcome == "ratified":
            assert sorted(turn.answers) == sorted(case["expected_answers"]), case["prompt"]
            right += 1
    assert right >= 24
