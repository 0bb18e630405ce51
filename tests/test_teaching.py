import pytest
from shop import asking
from support import pipeline

from fsc import CognitiveTurnPipeline


@pytest.mark.parametrize(
    ("statement", "fact"),
    [
        ("Actually alpha causes beta.", "alpha|cause|beta"),
        ("actually, Disk Full causes HTTP 503", "disk full|cause|HTTP 503"),
        ("Actually the deploy causes an outage.", "deploy|cause|outage"),
        ("Actually rust is caused by water.", "water|cause|rust"),
        ("Actually A causes B.", "A|cause|B"),
        ("Actually São Paulo is part of Brazil.", "São Paulo|part_of|Brazil"),
        ("Actually a leaf is a part of a tree.", "leaf|part_of|tree"),
        ("Actually a cat is a kind of animal.", "cat|is_a|animal"),
        ("Actually root cause analysis precedes repair.", "root cause analysis|precedes|repair"),
        ("Actually file not found causes exit 2.", "file not found|cause|exit 2"),
        ("Actually [no space] causes [U.S.]", "no space|cause|U.S."),
        ("Actually IT owns db01.", "db01|owned_by|IT"),
        ("Actually Bo owns db01.", "db01|owned_by|Bo"),
    ],
)
def test_a_statement_teaches_its_fact(statement, fact):
    asking = pipeline("disk full|causes|downtime; db01|owned_by|Ada")
    assert asking.run(statement).refusal is None
    head, relation, tail = fact.split("|")
    assert tail in asking.run(head, path=relation).answers


@pytest.mark.parametrize(
    "statement",
    [
        "Actually disk full never causes panic.",
        "Actually disk full may cause panic.",
        "Actually nothing causes panic.",
        "Actually disk full causes no panic.",
        "Actually disk full causes downtime on weekends.",
        "Actually disk full causes downtime and panic.",
        "Actually disk full causes panic if it rains.",
        "Actually x causes y causes z.",
        "Actually disk full prevents panic.",
        "Actually disk full does not cause panic.",
        "Actually disk full does not actually cause downtime.",
        "Actually rain never quite causes panic.",
        "Actually rain doesn't truly cause panic.",
        "Actually it is not true that disk full causes downtime.",
        "Actually it is false that disk full causes downtime.",
        "Actually disk full causes panic, not downtime.",
        "Actually disk full causes panic and not downtime.",
        "Actually rain failed to cause panic.",
        "Actually disk full caused downtime last week.",
        "Actually disk full caused downtime yesterday.",
        "Actually nobody causes panic.",
        "Actually it causes panic.",
        "Actually",
    ],
)
def test_a_statement_that_says_more_or_other_teaches_nothing(statement):
    asking = pipeline("disk full|causes|downtime")
    before = asking.runtime.knowledge
    assert asking.run(statement).refusal is not None
    assert asking.runtime.knowledge is before


def test_taught_facts_lie_over_the_loaded_ones_for_one_conversation():
    base = pipeline("a|causes|b; b|causes|c")
    talk = CognitiveTurnPipeline(base.runtime.fork())
    talk.run("Actually b doesn't cause c.")
    talk.run("Actually b causes d.")
    assert talk.run("What does a cause?").answers == ["b", "d"]
    assert talk.run("What causes c?").refusal.reason == "empty_region"
    assert base.run("What does a cause?").answers == ["b", "c"]
    talk.run("Actually b causes c.")
    assert talk.run("What causes c?").answers == ["b", "a"]


def test_a_label_in_a_statement_stands_for_its_thing():
    talk = asking("packages")
    assert talk.run("Actually parser depends on cli.").refusal is None
    assert sorted(talk.run("What does parser directly depend on?").answers) == ["cli", "core"]
