"""A `[learned]` pack reads other words for those of its examples, and swallows none that count."""

import re

import pytest

from fsc import ChatRuntime, CognitiveTurnPipeline, Facts
from fsc.learn import Example, learn_pack
from fsc.learn.margin import Trial, choose_margin
from fsc.ratification.pack import parse_pack

SONG, WRITER, SINGER = "[Song 44]", "[Writer 3]", "[Singer 3]"
WORDINGS = {
    "words_by": ["who wrote S", "who is the writer of S", "who was S written by"],
    "^words_by": [
        "which songs did W write",
        "what songs did W write",
        "what did W write",
        "what are the songs written by W",
        "W wrote which songs",
        "W is the writer of which songs",
    ],
    "voice": ["who sang S", "who is the singer of S", "who was S sung by"],
    "^voice": ["which songs did V sing", "what are the songs sung by V", "V sang which songs"],
    "year": [
        "when was S released",
        "what year was S released",
        "what is the release year of S",
        "what is the release date of S",
        "S was released in which year",
    ],
    "^words_by/year": [
        "when were the songs written by W released",
        "what are the release years of the songs written by W",
    ],
    "^voice/year": ["when were the songs sung by V released"],
    "^words_by/voice": [
        "who sang the songs written by W",
        "who is the singer of the songs written by W",
    ],
    "^voice/words_by": [
        "who wrote the songs sung by V",
        "who is the writer of the songs sung by V",
    ],
    "^voice/voice": ["who sang together with V", "V sang together with who"],
    "^words_by/words_by": ["who wrote together with W", "W wrote together with who"],
    "words_by/^words_by": [
        "which songs have the same writer of S",
        "the writer of S also wrote which songs",
    ],
    "voice/^voice": [
        "which songs have the same singer of S",
        "the singer of S also sang which songs",
    ],
    "words_by/^words_by/year": ["when were the songs written by the writer of S released"],
    "words_by/^words_by/voice": ["who sang the songs written by the writer of S"],
    "voice/^voice/words_by": ["who wrote the songs sung by the singer of S"],
}


def songs(*more):
    facts = list(more)
    for n in range(90):
        song = f"Song {n}"
        facts += [(song, "words_by", f"Writer {n % 17}"), (song, "year", str(1950 + n % 41))]
        facts += [(song, "voice", f"Singer {n % 23}"), (song, "voice", f"Singer {n * n % 29}")]
        facts += [(song, "words_by", f"Writer {n * n % 19}")]
    return Facts(facts)


def pack_for(facts, wordings):
    run = CognitiveTurnPipeline(ChatRuntime(facts)).run
    examples = []
    for path, texts in wordings.items():
        for text in texts:
            slot = re.search(r"\b[SWV]\b", text)[0]
            for n in range(4, 12):
                name = {"S": "Song", "W": "Writer", "V": "Singer"}[slot] + f" {n}"
                answers = run(name, path=path, never=[name] if "/" in path else None).answers
                prompt = re.sub(rf"\b{slot}\b", f"[{name}]", text)
                examples.append(Example(prompt, prompt, answers))
    return learn_pack(examples, facts, margin=10).text


def ask(facts, pack, prompt):
    return CognitiveTurnPipeline(ChatRuntime(facts, parse_pack(pack))).run(prompt)


@pytest.fixture(scope="module")
def pack():
    return pack_for(songs(), WORDINGS)


@pytest.mark.parametrize(
    ("prompt", "path"),
    [
        (f"who penned {SONG}", "words_by"),
        (f"who is the author of {SONG}", "words_by"),
        (f"which songs did {WRITER} pen", "^words_by"),
        (f"when did {SONG} come out", "year"),
        (f"in which year was {SONG} published", "year"),
        (f"could you tell me who sang {SONG}", "voice"),
        (f"list all the songs written by {WRITER}", "^words_by"),
        (f"who &apos;s the singer of {SONG}", "voice"),
        (f"which singers sang {SONG}", "voice"),
        (f"who sang with {SINGER}", "^voice/voice"),
        (f"who sang the songs that {WRITER} wrote", "^words_by/voice"),
        (f"who sang the songs of the writer {WRITER}", "^words_by/voice"),
        (f"which songs have the same singer as {SONG}", "voice/^voice"),
        (f"which other songs have the same singer as {SONG}", "voice/^voice"),
        (f"who sang the songs by the writer of {SONG}", "words_by/^words_by/voice"),
        (f"who is the singer from {SONG}", "voice"),
        (f"who drafted {SONG}", "words_by"),
        (f"during which year was {SONG} unveiled", "year"),
        (f"who wrote the song called {SONG}", "words_by"),
        (f"who has written with {WRITER}", "^words_by/words_by"),
        (f"who sang in conjunction with {SINGER}", "^voice/voice"),
        (f"which songs have the same singer than {SONG}", "voice/^voice"),
        (f"the writer of {SONG} also made which songs", "words_by/^words_by"),
        (f"who sang the songs from the writer of {SONG}", "words_by/^words_by/voice"),
        (f"who sang the songs made by the writer of {SONG}", "words_by/^words_by/voice"),
        (f"when did {SONG} get released", "year"),
        (f"when exactly did {SONG} go out", "year"),
        (f"tell us who served as the singer of {SONG}", "voice"),
        (f"who are the singers who sang {SONG}", "voice"),
        (f"what singer does {SONG} have", "voice"),
        (f"{SONG}, who wrote it", "words_by"),
        (f"what are the titles of the songs written by {WRITER}", "^words_by"),
        (f"with whom did {SINGER} sing", "^voice/voice"),
        (f"who else sang with {SINGER}", "^voice/voice"),
        (f"who sang the songs whose writer is {WRITER}", "^words_by/voice"),
        (f"who sang the songs with {WRITER} as their author", "^words_by/voice"),
        (f"who sang the songs of which {WRITER} was the writer", "^words_by/voice"),
        (f"who sang the writer {WRITER}'s songs", "^words_by/voice"),
        (f"who sang the {WRITER}-written songs", "^words_by/voice"),
        (f"what are the songs that the singer {WRITER} wrote", "^words_by"),
        (f"what are the songs by the writer of {SONG}", "words_by/^words_by"),
        (f"which songs were sung by the same person as {SONG}", "voice/^voice"),
        (f"which songs have a common singer with {SONG}", "voice/^voice"),
        (f"who sang the songs by {SONG} writers", "words_by/^words_by/voice"),
        (f"who sang the {SONG} writers' songs", "words_by/^words_by/voice"),
        (f"who sang the songs written by the writer who wrote {SONG}", "words_by/^words_by/voice"),
    ],
)
def test_other_words_and_orders_ask_for_the_same_path(pack, prompt, path):
    turn = ask(songs(), pack, prompt)
    assert turn.answers and turn.intent.question.path == path


@pytest.mark.parametrize(
    "prompt",
    [
        f"which singers hate {SONG}",
        f"tell me who never penned {SONG}",
        f"list the first songs penned by {WRITER}",
        f"list 3 songs penned by {WRITER}",
        f"who sang all songs penned by {WRITER}",  # "all" adds nothing only at the start
        f"which list did {WRITER} write",
        f"which pens did {WRITER} write",  # a noun, though "pens" is a verb for "writes"
        f"who penned {SONG} with {WRITER}",
        f"who published {SONG}",
        f"what did {SONG} publish",
        f"who released {SONG}",  # a year is nobody
        f"where was {SONG} published",
        f"which other singers sang {SONG}",
        f"which other songs did {WRITER} write",
        f"which of them did {WRITER} write",
        f"who made {SONG}",
        f"who created {SONG}",
        f"who called {SONG}",
        f"who unveiled {SONG}",
        f"which songs have more singers than {SONG}",
        f"who sang the songs from {WRITER}",
        f"which of {WRITER}'s songs were sung",
        f"what are the songs with {WRITER} as singer",
        f"who wrote {WRITER}'s songs",
        f"when were {SONG}'s songs released",  # a hop that nothing names
        f"who wrote the writer of {SONG}",
        f"when did {SONG} not get released",
        f"what did {WRITER} get",
        f"who else sang {SONG}",
        f"what else did {WRITER} write",
        f"with whom did {SINGER} never sing",
        f"what is the title of the writer of {SONG}",
        f"who are the 2 singers who sang {SONG}",
        f"who sang the songs whose writer is not {WRITER}",
        f"who sang the songs with {WRITER} as first writer",
        f"who is the most important singer of {SONG}",  # no example says "main"
        f"when was the writer of {SONG} released",  # no noun leads back to songs
    ],
)
def test_a_word_that_changes_the_question_is_not_swallowed(pack, prompt):
    assert ask(songs(), pack, prompt).refusal is not None


@pytest.mark.parametrize("songs_of", ["{}'s songs", "the songs of {}", "the songs made by {}"])
def test_an_unsaid_hop_is_filled_only_where_the_facts_have_no_other(pack, songs_of):
    prompt = f"when were {songs_of.format(WRITER)} released"
    turn = ask(songs(), pack, prompt)
    assert turn.intent.question.path == "^words_by/year" and "only one way" in turn.notes[0]
    for relation in ("voice", "dedicated_to"):
        turn = ask(songs(("Song 1", relation, "Writer 3")), pack, prompt)
        assert turn.refusal.reason == "unexplained_words"


def test_a_prefix_may_be_joined_and_a_compound_split():
    wordings = {
        **WORDINGS,
        "words_by": [*WORDINGS["words_by"], "who is the songwriter of S"],
        "^words_by/words_by": ["who co-wrote with W", "who wrote songs together with W"],
        "^voice/voice": [*WORDINGS["^voice/voice"], "who co-sang with V", "V co-sang with who"],
    }
    pack = pack_for(songs(), wordings)
    for prompt, path in {
        f"who cowrote with {WRITER}": "^words_by/words_by",
        f"who wrote songs with {WRITER}": "^words_by/words_by",
        f"who is the song-writer of {SONG}": "words_by",
    }.items():
        turn = ask(songs(), pack, prompt)
        assert turn.answers and turn.intent.question.path == path


def test_a_noun_that_the_examples_ask_for_has_synonyms():
    facts = songs(*[(f"Song {n}", "tag", f"Tag {n % 7}") for n in range(90)])
    about = ["what topics is S about", "which topics is S about", "what is S about"]
    turn = ask(facts, pack_for(facts, {**WORDINGS, "tag": about}), f"what are the themes of {SONG}")
    assert turn.answers == ["Tag 2"]


def test_a_clause_keeps_the_sense_that_an_example_gives_it():
    facts = songs(*[(f"Singer {n}", "label", f"Label {n % 5}") for n in range(29)])
    wordings = {**WORDINGS, "label": ["with whom did V sign"], "year": ["when did S get released"]}
    same_as = parse_pack(pack_for(facts, wordings)).learned.same_as
    assert not {"with whom did", "get released"} & same_as.keys()


def test_a_refusal_quotes_the_words_as_typed(pack):
    turn = ask(songs(), pack, f"can you tell me when {SONG} came out abroad")
    assert 'accounts for "abroad".' in turn.refusal.message


def test_a_synonym_gives_way_to_a_relation_a_name_and_the_examples():
    facts = songs(("Song 1", "published_by", "Acme"), ("Song 1", "mood", "author"))
    wordings = {**WORDINGS, "voice": [*WORDINGS["voice"], "who launched S"]}
    learned = parse_pack(pack_for(facts, wordings)).learned
    assert "came out" in learned.same_as
    assert "author" not in learned.same_as
    assert not {"published", "launched", "launch"} & {*learned.same_as, *learned.verbs}


def test_a_pack_without_the_new_keys_rewords_nothing(pack):
    old = re.sub(r"(?ms)^\[learned\.(same_as|verbs)\].*?(?=^\[)|^openers = \[.*?^\]", "", pack)
    old = re.sub(r"(?ms)^\[\[meanings\]\].*?(?=^\[)", "", old)
    assert ask(songs(), old, f"who wrote {SONG}").answers
    for prompt in (f"who penned {SONG}", f"tell me who wrote {SONG}"):
        assert ask(songs(), old, prompt).refusal is not None


def test_a_suggestion_goes_by_synonyms(pack):
    turn = ask(songs(), pack, f"who secretly penned {SONG}")
    assert turn.suggestions[0]["query"] == 'name("Song 44").follow("words_by")'


def test_the_variants_of_one_wording_do_not_outvote_other_wordings():
    right = [Trial(15, True)] * 6
    assert choose_margin([*right, *[Trial(30, False, 25)] * 4]) == 15
    assert choose_margin([*right, *[Trial(30, False)] * 4]) > 30
