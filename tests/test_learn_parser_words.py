"""The words of a `[learned]` pack also work in counts, conditions and yes/no questions."""

import re
from dataclasses import replace

import pytest
from test_learn_rewording import WORDINGS, ask, pack_for, songs

from fsc import ChatRuntime, CognitiveTurnPipeline
from fsc.learn.writer import PackWriter
from fsc.ratification.pack import parse_pack

MORE = [("Writer 3", "owns", "Car 1"), ("Song 5", "mood", "writer")]
FACTS = songs(*MORE)


@pytest.fixture(scope="module")
def pack():
    return pack_for(FACTS, WORDINGS)


def reached(name, path):
    return set(CognitiveTurnPipeline(ChatRuntime(FACTS)).run(name, path=path).answers)


def test_it_writes_verbs_with_their_direction_and_nouns(pack):
    stated = {(each.words, each.verb, each.noun) for each in parse_pack(pack).meanings}
    assert {("singer", "", "voice"), ("songs", "", "^voice"), ("songs", "", "^year")} <= stated
    assert {verb for words, verb, _ in stated if words in ("sing", "sang", "sung")} == {"^voice"}
    assert not any("owns" in verb + noun for _, verb, noun in stated)


def test_counts_conditions_and_yes_or_no(pack):
    written, sung = reached("Writer 3", "^words_by"), reached("Singer 3", "^voice")
    late = {song for song in written if int(*reached(song, "year")) > 1970}
    for prompt, expected in {
        "How many songs did Writer 3 write?": {str(len(written))},
        "How many singers does Song 44 have?": {str(len(reached("Song 44", "voice")))},
        "Which songs did Writer 3 write during 1953?": {"Song 3"},
        "Did Writer 3 write Song 20?": {"Song 20"},
        "Was Song 3 sung by Singer 3?": {"Singer 3"},
        "Which songs written by Writer 3 did Singer 3 sing?": written & sung,
        "Which songs written by Writer 3 were not sung by Singer 3?": written - sung,
        "Which songs written by Writer 3 were released after 1970?": late,
    }.items():
        assert expected and set(ask(FACTS, pack, prompt).answers) == expected, prompt


@pytest.mark.parametrize(
    "prompt",
    [
        "Did Song 20 write Writer 3?",
        "Did Writer 3 write Song 21?",
        "How many songs did Song 20 write?",
        "How many songs wrote Song 20?",
        "How many writers did Writer 3 write?",
        "How many songs did Writer 3 write and sing?",  # not 0, for songs that sing nothing
        "How many songs does Writer 3 own?",  # a car is no song
        "How many songs does Writer 3 have?",  # no word says which hop
        "How many songs did Writer 3 secretly write?",
        "How many songs did the writer of Song 20 write?",  # with Song 20, or without?
    ],
)
def test_a_doubtful_reading_is_refused(pack, prompt):
    assert ask(FACTS, pack, prompt).refusal is not None


def test_the_parser_leaves_the_subject_out_as_the_examples_do(pack):
    prompt = "Which songs did the writer of Song 20 write?"
    unsure = pack.replace("margin = 10\n", "margin = 100000\n")
    answers = set(ask(FACTS, unsure, prompt).answers)
    assert answers == reached("Song 20", "words_by/^words_by") - {"Song 20"}


def test_the_meanings_change_no_answer_that_there_was_without_them(pack):
    whole = parse_pack(pack)
    runtimes = [ChatRuntime(FACTS, each) for each in (whole, replace(whole, meanings=[]))]
    names = {"S": "Song 20", "W": "Writer 3", "V": "Singer 3"}
    texts = [text for own in WORDINGS.values() for text in own] + ["what is the year of S"]
    for text in texts:
        prompt = "tell me " + re.sub(r"\b[SWV]\b", lambda slot: names[slot[0]], text)
        after, before = [CognitiveTurnPipeline(each.fork()).run(prompt) for each in runtimes]
        assert before.refusal is not None or after.trace_hash == before.trace_hash


def test_learning_again_replaces_them_and_keeps_those_of_the_user(pack):
    writer = PackWriter(pack + '\n[[meanings]]\nwords = "crooned"\nverb = "^voice"\n')
    writer.drop_learned()
    kept = parse_pack(writer.text())
    assert kept.learned is None and [each.words for each in kept.meanings] == ["crooned"]
