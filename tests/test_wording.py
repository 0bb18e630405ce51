import pytest
from support import pipeline

from fsc import InputError, InputWarning, RatificationOutcome

OFFICE = """
    checkout|depends_on|payments; payments|depends_on|db01; db01|ownedBy|Ada; Ada|spouse|Will;
    Will|spouse|Ada; Will|nationality|British; Ada|children|Byron; Paris|capital_of|France;
    Ada|wrote|Notes; db01|located_in|rack 4; car|has_part|wheel; firewall|blocks|port 23;
    Ada|place_of_birth|London; Fido|type|Dog; Ada|WORKS_FOR|Acme; flood|triggers|alarm
"""
BUILT_IN = "a1|causes|b1; b1|causes|c1; x1|partOf|y1; y1|part of|z1; cat|is_a|animal; m|means|n"


@pytest.mark.parametrize(
    ("facts", "prompt", "answers"),
    [
        (BUILT_IN, "What does a1 cause?", "b1 c1"),
        (BUILT_IN, "what causes c1", "b1 a1"),
        (BUILT_IN, "What caused c1?", "b1 a1"),
        (BUILT_IN, "What is caused by a1?", "b1 c1"),
        (BUILT_IN, "What is c1 caused by?", "b1 a1"),
        (BUILT_IN, "What are the causes of c1?", "b1 a1"),
        (BUILT_IN, "Is c1 caused by a1?", "a1"),
        (BUILT_IN, "Please, what's x1 part of?", "y1 z1"),
        (BUILT_IN, "What is x1 a part of?", "y1 z1"),
        (BUILT_IN, "What are the parts of z1?", "y1 x1"),
        (BUILT_IN, "Is x1 part of z1?", "z1"),
        (BUILT_IN, "What is a cat a kind of?", "animal"),
        (BUILT_IN, "What is a kind of animal?", "cat"),
        (BUILT_IN, "Is a cat an animal?", "animal"),
        (BUILT_IN, "What is the meaning of m?", "n"),
        (OFFICE, "What does checkout depend on?", "payments"),
        (OFFICE, "On what does checkout depend?", "payments"),
        (OFFICE, "What depends on db01?", "payments"),
        (OFFICE, "Who owns db01?", "Ada"),
        (OFFICE, "Who is db01 owned by?", "Ada"),
        (OFFICE, "What does Ada own?", "db01"),
        (OFFICE, "Does Ada own db01?", "db01"),
        (OFFICE, "Who is Ada's spouse?", "Will"),
        (OFFICE, "What is Ada’s spouse’s nationality?", "British"),
        (OFFICE, "What is the nationality of Ada's spouse?", "British"),
        (OFFICE, "What is the nationality of the spouse of Ada?", "British"),
        (OFFICE, "Who is Ada's spouse's spouse?", "Ada"),
        (OFFICE, "What does Will's spouse own?", "db01"),
        (OFFICE, "Whose nationality is British?", "Will"),
        (OFFICE, "Is Will Ada's spouse?", "Ada"),
        (OFFICE, "Who is Ada's child?", "Byron"),
        (OFFICE, "What is the capital of France?", "Paris"),
        (OFFICE, "What is Paris the capital of?", "France"),
        (OFFICE, "What did Ada write?", "Notes"),
        (OFFICE, "Who was Notes written by?", "Ada"),
        (OFFICE, "What parts does car have?", "wheel"),
        (OFFICE, "What is wheel part of?", "car"),
        (OFFICE, "What blocks port 23?", "firewall"),
        (OFFICE, "What is Ada's place of birth?", "London"),
        (OFFICE, "What is the type of Fido?", "Dog"),
        (OFFICE, "Who works for Acme?", "Ada"),
        ("db01|located_in|Lyon", "Where is db01?", "Lyon"),
        ("db01|located_in|Lyon", "What's in Lyon?", "db01"),
        ("db02|is backup for|db01", "What is the backup for db01?", "db02"),
        ("Ann|works at|Acme; Bo|worked at|Acme", "Who works at Acme?", "Ann"),
        ("Ann|works at|Acme; Bo|worked at|Acme", "Who worked at Acme?", "Bo"),
    ],
)
def test_wording_follows_from_a_relations_name(facts, prompt, answers):
    turn = pipeline(facts).run(prompt)
    assert turn.answers == answers.split(), turn.surface
    assert turn.ratification_outcome is RatificationOutcome.RATIFIED


@pytest.mark.parametrize(("verb", "noun"), [("tutors", "tutor"), ("proxies", "proxy")])
def test_a_verb_is_not_read_as_the_role_that_points_the_other_way(verb, noun):
    ask = pipeline(f"Ann|{verb}|Lee").run
    assert ask(f"Who {verb} Lee?").answers == ["Ann"]
    assert ask(f"Who is Ann's {noun}?").answers == []
    assert ask(f"Is Lee the {noun} of Ann?").answers == []


def test_the_reply_keeps_the_tense_of_the_fact():
    assert pipeline("Ann|worked at|Zed").run("Where does Ann work?").surface == "Ann worked at Zed."


def test_a_refusal_for_want_of_wording_shows_the_nearest_relations_question():
    turn = pipeline("a|causes|b; CT|manufactured by|GE").run("Manufacturing of CT?")
    assert turn.refusal.message.endswith("Try: What is CT manufactured by?")


def test_an_article_that_may_be_part_of_the_name_is_not_dropped():
    ask = pipeline("Thing|directed_by|Other").run
    assert ask("Who directed the Thing?").answers == ["Other"]
    assert ask("Who directed The Thing?").refusal is not None
    ask = pipeline("Thing|directed_by|Other; The Thing|directed_by|Carpenter").run
    assert ask("Who directed The Thing?").answers == ["Carpenter"]
    assert ask("Who directed the thing?").refusal.reason == "ambiguous_subject"


@pytest.mark.parametrize(
    ("prompt", "reason", "named"),
    [
        ("What does checkout not depend on?", "unexplained_words", '"not"'),
        ("What doesn't checkout depend on?", "unexplained_words", "'t"),
        ("Who owned db01 before 1990?", "unexplained_words", '"before 1990"'),
        ("Who owns robotic db01?", "unexplained_words", '"robotic"'),
        ("Who owns db01 and rack 4 and?", "unexplained_words", "and"),
        ("Who owns db01++?", "unexplained_words", '"++"'),
        ("Who owns db02?", "unknown_subject", 'Did you mean "db01"'),
        ("Who owns [db]?", "unknown_subject", '"db"'),
        ("Does checkout depend on nowhere?", "unknown_subject", '"nowhere"'),
        ("Who fears db01?", "no_intent", "The relations are"),
        ("What are the triggers of flood?", "no_intent", "The relations are"),
        ("Who owns checkout?", "empty_region", "ownedBy"),
        ("Does db01 depend on checkout?", "empty_region", 'not a "no"'),
        ("", "no_intent", "Try:"),
    ],
)
def test_a_refusal_names_its_cause(prompt, reason, named):
    turn = pipeline(OFFICE).run(prompt)
    assert (turn.refusal.reason, turn.answers, turn.support) == (reason, [], [])
    assert named in turn.refusal.message
    assert turn.ratification_outcome == ("ratified" if reason == "empty_region" else "demoted")


@pytest.mark.parametrize("fact", [*OFFICE.split(";"), "a|is a|b", "C++|in_language|x", "a|r1|b"])
def test_the_question_that_a_refusal_offers_works(fact):
    asking = pipeline(fact)
    offered = asking.run("gibberish").refusal.message.partition("Try: ")[2]
    assert asking.run(offered).answers == [fact.strip().split("|")[2]]


def test_it_is_this_prompts_field_that_is_judged():
    asking = pipeline(BUILT_IN)
    prompts = ["What does a1 cause?", "What does a1 not cause?", "What does a1 cause?"]
    outcomes = [asking.run(prompt).ratification_outcome for prompt in prompts]
    assert outcomes == ["ratified", "demoted", "ratified"]


def test_a_relations_own_name_wins_over_anothers_passive():
    asking = pipeline("a|precedes|b; b|preceded_by|c")
    assert asking.run("What is b preceded by?").answers == ["c"]
    assert asking.run("What precedes b?").answers == ["a"]


def test_two_relations_are_merged_only_by_a_pack():
    facts, prompt = "a|depends_on|b; a|dependsOn|c", "What does a depend on?"
    assert "more than one way" in pipeline(facts).run(prompt).refusal.message
    merged = pipeline(facts, '[relations.depends_on]\nspellings = ["dependsOn"]').run(prompt)
    assert sorted(merged.support) == [("a", "dependsOn", "c"), ("a", "depends_on", "b")]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("STRASSE", "Straße"),
        ("cafe\u0301", "café"),
        ("o'neil", "O’Neil"),
        ("main db", "main_db"),
        ("C", "C"),
        ("c++", "C++"),
        ("A", "A"),
        ("The Who", "The Who"),
        ("not found", "not found"),
        ("What If?", "What If?"),
        ("__init__", "__init__"),
        ('"root cause"', "root cause"),
        ("[a [b] c]", "a [b] c"),
        ("a [b] c", "a [b] c"),
        ("1.0", "1.0"),
        ("-5", "-5"),
        ("東京", "東京"),
    ],
)
def test_a_name_is_found_as_people_type_it(typed, name):
    names = "Straße,café,O’Neil,main_db,C,C++,A,The Who,Who,not found,found,What If?,What If"
    names += ",__init__,init,root cause,a [b] c,1.0,1,-5,5,東京"
    facts = [(each, "causes", f"effect of {each}") for each in names.split(",")]
    facts += [(f"cause of {each}", "precedes", each) for each in names.split(",")]
    assert pipeline(facts).run(f"What does {typed} cause?").answers == [f"effect of {name}"]
    if name != "What If":
        assert pipeline(facts).run(f"What precedes {typed}?").answers == [f"cause of {name}"]


def test_an_exact_name_wins_and_a_loose_one_must_be_alone():
    asking = pipeline("Memory|causes|film; memory|causes|tag")
    assert asking.run("What does memory cause?").answers == ["tag"]
    refusal = asking.run("What does MEMORY cause?").refusal
    assert refusal.reason == "ambiguous_subject"
    assert '"Memory" or "memory"' in refusal.message


def test_a_pack_adds_phrases_questions_and_transitivity():
    asking = pipeline(
        OFFICE,
        """
        [relations.depends_on]
        transitive = true
        phrases = ["needs"]
        inverse_phrases = ["underpins"]
        [[questions]]
        text = "Who else is married to {}'s spouse?"
        path = "spouse/spouse"
        exclude_subject = true
        """,
    )
    assert asking.run("What does checkout need?").answers == ["payments", "db01"]
    assert asking.run("What underpins checkout?").answers == ["payments", "db01"]
    assert asking.run("What depends on db01?").answers == ["payments", "checkout"]
    assert asking.run("Who else is married to Ada's spouse?").refusal.reason == "empty_region"


@pytest.mark.parametrize(
    ("pack", "message"),
    [
        (
            "[relations.a]\ntransitiv = true",
            'relations.a.transitiv: unknown key. Did you mean "transitive"',
        ),
        ('[relations.a]\nphrases = "needs"', "relations.a.phrases: Input should be a valid list"),
        ('[relations.spouse]\nphrases = ["{} weds {}"]', "relations.spouse: .* is not a phrase"),
        ('[[questions]]\ntext = "who"\npath = "spouse"', "questions.0.text: it must hold one"),
        ('[[questions]]\ntext = "{}"\npath = "spuose"', "questions.0.path: no relation"),
        ("\n[relations", "pack:2: not TOML"),
    ],
)
def test_a_mistake_in_a_pack_is_reported_by_key(pack, message):
    with pytest.raises(InputError, match=message):
        pipeline(OFFICE, pack)


def test_a_pack_entry_for_a_relation_without_facts_is_flagged():
    with pytest.warns(InputWarning, match='relations.depend_on: .* Did you mean "depends_on"'):
        pipeline(OFFICE, "[relations.depend_on]\ntransitive = true")


def test_a_pinned_name_is_found_however_short_the_names_are():
    ask = pipeline([("A", "knows", "B")]).run
    assert ask("What does [A] know?").answers == ask('What does " A " know?').answers == ["B"]
