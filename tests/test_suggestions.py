from pathlib import Path

import pytest
from lands import Lands
from tables import load_tables

from fsc import ChatRuntime, CognitiveTurnPipeline, Facts, InputError, InputWarning, load_pack
from fsc.learn import confirm_suggestion
from fsc.query.text import parse_query
from fsc.ratification.pack import parse_pack

TRIPLES = [
    *[(name, "type", "service") for name in ("billing", "search", "checkout")],
    ("billing", "owner", "team-a"),
    ("search", "owner", "team-a"),
    ("db01", "owner", "team-a"),
    ("checkout", "owner", "team-b"),
    ("billing", "depends_on", "db01"),
]
QUESTION = "Who looks after billing?"
OWNER = 'name("billing").follow("owner")'


def asker(pack="", facts=None):
    return CognitiveTurnPipeline(ChatRuntime(facts or Facts(TRIPLES), parse_pack(pack))).run


def queries(turn):
    return [suggestion["query"] for suggestion in turn.suggestions]


@pytest.fixture(scope="module")
def lands(tmp_path_factory):
    return Lands().write(tmp_path_factory.mktemp("lands") / "facts")


@pytest.fixture
def confirm(fsc):
    Path("facts.csv").write_text("\n".join(["head,relation,tail", *map(",".join, TRIPLES)]))
    return lambda question, number: fsc(
        "confirm", question, number, "--facts", "facts.csv", "--pack", "pack.toml"
    )


def number_of(query, question=QUESTION):
    return queries(asker()(question)).index(query) + 1


def test_suggestions_run_differ_and_are_no_answer():
    ask = asker()
    turn, unread = ask(QUESTION), ask(QUESTION).trace_hash
    assert OWNER in queries(turn) and turn.refusal and not turn.answers
    answers = [frozenset(ask(parse_query(query)).answers) for query in queries(turn)]
    assert len(set(answers)) == len(answers) == 3
    assert turn.trace_hash == unread
    assert ask("Who is the owner of billing?").suggestions == []


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("How many towns are in Dunmarr?", "How many towns are in Dunmar?"),
        ("What is the populaton of Alby?", "What is the population of Alby?"),
        ("What is the avrage length of the rivers?", "What is the average length of the rivers?"),
        ("Which becks are longer than 900?", "Which rivers are longer than 900?"),
    ],
)
def test_the_first_suggestion_mends_a_slip_or_fits_the_schema(lands, typed, meant):
    ask = asker(facts=lands)
    assert queries(ask(typed))[0] == ask(meant).query


def test_a_name_that_is_like_none_is_not_taken_for_a_word(lands):
    assert asker(facts=lands)("How many towns are in Xyzzyq?").suggestions == []


def test_the_likest_whole_question_of_a_pack_is_suggested():
    text = "who is paged when the stuff under {} dies"
    pack = f'[[questions]]\ntext = "{text}"\npath = "depends_on/owner"'
    turn = asker(pack)("who gets paged if stuff beneath billing has died")
    assert queries(turn)[0] == 'name("billing").follow("depends_on/owner")'


def test_a_confirmation_teaches_the_words_and_not_the_sentence(confirm):
    done = confirm(QUESTION, number_of(OWNER))
    assert done.code == 0 and 'Learned: "looks after"' in done.out
    ask = asker(load_pack("pack.toml").text)
    assert ask(QUESTION).answers == ["team-a"]
    assert sorted(ask("What does team-a look after?").answers) == ["billing", "db01", "search"]
    assert ask("How many services does team-a look after?").answers == ["2"]
    assert ask("Who never looks after billing?").refusal


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_comments_and_order_survive_a_confirmation(confirm, line_end):
    text = '# Ours.\n[relations.owner]  # who is paged\nphrases = [ "is run by" ]\n'
    Path("pack.toml").write_bytes(text.replace("\n", line_end).encode())
    assert confirm(QUESTION, number_of(OWNER)).code == 0
    assert Path("pack.toml").read_text().startswith(text)


def test_a_contradiction_is_refused_with_both_and_a_repeat_changes_nothing(confirm):
    number = number_of(OWNER)
    confirm(QUESTION, number)
    saved = Path("pack.toml").read_text()
    assert "already says so" in confirm(QUESTION, number).out
    other = confirm(QUESTION, number_of('name("billing").follow("depends_on")'))
    assert other.code == 2 and "^owner" in other.err and "^depends_on" in other.err
    assert Path("pack.toml").read_text() == saved


def test_a_number_that_names_no_suggestion_writes_nothing(confirm):
    assert "there is no suggestion 4" in confirm(QUESTION, 4).err
    assert "already understood" in confirm("Who is the owner of billing?", 1).err
    assert not Path("pack.toml").exists()


def test_tied_readings_are_suggested_and_one_can_be_confirmed(lands):
    question = "What is the total population?"
    tied = queries(asker(facts=lands)(question))
    assert sorted(tied) == [f'every("{kind}").sum("population")' for kind in ("province", "town")]
    for number, query in enumerate(tied, 1):
        assert confirm_suggestion(question, number, lands).query == query


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ('words = "x"', "exactly one of"),
        ('words = "x"\nverb = "owner"\nnothing = true', "exactly one of"),
        ('words = " "\nverb = "owner"', "cannot be empty"),
        ('words = "if not"\nnothing = true', '"not" changes what a question asks'),
        ('words = "x"\nverbs = "owner"', 'Did you mean "verb"'),
    ],
)
def test_a_faulty_meaning_is_named(entry, cause):
    with pytest.raises(InputError, match=cause):
        parse_pack(f"[[meanings]]\n{entry}")


def test_a_meaning_that_the_facts_lack_is_left_out_with_a_warning():
    ask = asker('[[meanings]]\nwords = "looks after"\nverb = "^ownr"')
    with pytest.warns(InputWarning, match="meanings.0"):
        assert ask(QUESTION).refusal


PORTS = {
    "ports": "code,name,coast/A,Arn,north/B,Bel,north/C,Cor,south/D,Dun,south",
    "crossings": "origin,destination,fare/A,B,5/B,C,6/C,A,7",
}


def confirmed(facts, question, meant):
    number = queries(asker(facts=facts)(question)).index(asker(facts=facts)(meant).query) + 1
    return asker(confirm_suggestion(question, number, facts).pack.text, facts)


def test_a_word_is_taken_for_a_kind_before_one_end_of_a_link(tmp_path):
    question = "Which coasts have a {} with a crossing to Bel?"
    ask = confirmed(load_tables(tmp_path, PORTS), question.format("wharf"), question.format("port"))
    assert ask("How many wharfs are there?").answers == ["4"]


def test_an_unknown_word_beside_a_name_is_no_part_of_it():
    name = "the_nightly_billing_reconciliation_job"
    facts = Facts([(name, "depends_on", "db01"), ("web", "depends_on", name)])
    ask = confirmed(facts, f"What does {name} lean on?", f"What does {name} depend on?")
    assert name in ask("What does web lean on?").answers


def test_a_tie_in_a_join_that_goes_unsaid_is_saved_as_a_whole_question(tmp_path):
    facts, question = load_tables(tmp_path, PORTS), "Which crossings does Arn have?"
    ask = asker(facts=facts)
    for number, query in enumerate(queries(ask(question)), 1):
        done = confirm_suggestion(question, number, facts)
        assert done.pack.queries[0].text == "Which crossings does {ports} have?"
        other = asker(done.pack.text, facts)("Which crossings does Bel have?")
        assert other.query == query.replace("ports:A", "ports:B")
        assert not confirm_suggestion(question, number, facts, done.pack).learned
    with pytest.raises(InputError, match="contradicts"):
        confirm_suggestion(question, 1, facts, done.pack)


def test_a_verb_may_lead_from_a_cell_to_its_row(tmp_path):
    songs = "name,composer,singer/Dawn,Ida,Ove/Dusk,Ove,Ida/Noon,Ove,Una"
    facts = load_tables(tmp_path, {"songs": songs})
    ask = confirmed(facts, "Who crafted Dawn?", "Who is the composer of Dawn?")
    assert ask("Who crafted Dusk?").answers == ["Ove"]
    assert ask("Which songs did Ida craft?").answers == ["Dawn"]
    assert ask("Who crafted the most songs?").answers == ["Ove"]
    assert ask("Who crafted Ida?").refusal and ask("Who composed Ida?").refusal


def test_a_verb_for_a_mutual_relation_is_its_noun_too(tmp_path):
    facts = load_tables(tmp_path, {"lands": "name,area,borders/Arn,1,Bel/Bel,2,Arn;Cor/Cor,3,Bel"})
    ask = asker('[[meanings]]\nwords = "flank"\nverb = "borders"', facts)
    assert ask("Which lands flank Arn?").answers == ["Bel"]
    assert ask("How many flanks does Bel have?").answers == ["2"]


def test_a_code_that_spells_a_word_does_not_hide_the_kind(tmp_path):
    rows = "code,name,zone,tongue/ARE,Arn,East,Arnish/BEL,Bel,West,Belish/COR,Cor,East,Corish"
    turn = asker(facts=load_tables(tmp_path, {"lands": rows}))("Which realms are in East?")
    assert queries(turn)[0] == 'every("lands").where("zone", "=", "East")'


def test_a_word_is_not_saved_for_one_of_two_kinds_that_fit_alike(tmp_path):
    tables = {
        "artists": "artist_id,name/1,Ida/2,Ove",
        "albums": "album_id,title,artist_id/1,Dawn,1/2,Dusk,2",
        "tracks": "track_id,name,album_id,genre_id/1,Reed,1,1/2,Moss,1,1/3,Fern,2,2",
        "genres": "genre_id,name/1,Folk/2,Jazz",
    }
    facts, question = load_tables(tmp_path, tables), "Which genres have gems by Ida?"
    meant = asker(facts=facts)("Which genres have tracks by Ida?").query
    saved = confirm_suggestion(
        question, queries(asker(facts=facts)(question)).index(meant) + 1, facts
    )
    ask = asker(saved.pack.text, facts)
    assert "both fit" in saved.learned[-1]
    assert ask("Which genres have gems by Ove?").answers == ["Jazz"]
    assert ask("How many gems does Ida have?").refusal


def test_learning_does_not_overwrite_what_was_confirmed(fsc, confirm):
    confirm(QUESTION, number_of(OWNER))
    case = '{"id": "1", "prompt": "Who is the owner of search?", "expected_answers": ["team-a"]}'
    Path("cases.jsonl").write_text(case)
    learn = ["learn", "cases.jsonl", "--facts", "facts.csv", "--out", "pack.toml"]
    assert "confirmed entries" in fsc(*learn).err
    assert fsc(*learn, "--pack", "pack.toml").code == 0
    assert "looks after" in Path("pack.toml").read_text()


@pytest.mark.parametrize(
    "prompt",
    [
        "Which parts are more scarce than washer?",
        "What is the most scarce part?",
        "Which warehouse has the least scarce part?",
    ],
)
def test_a_word_for_a_bound_is_not_graded(tmp_path, prompt):
    parts = "part,warehouse,stock/bolt,Leeds,900/washer,Leeds,4/motor,York,8/fuse,Hull,0"
    pack = '[[meanings]]\nwords = "scarce"\nwhere = ["stock", "<", 10]'
    turn = asker(pack, load_tables(tmp_path, {"parts": parts}))(prompt)
    assert turn.refusal and turn.refusal.reason != "empty_region", turn.reading
