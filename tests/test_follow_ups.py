"""What "it", "those" and a fragment stand for in the turn before."""

import pytest
from shop import asking
from tables import check_question

HILLS = {
    "hills": "name,range,height,climbed/Arn,North,900,2023-04-02/Bel,South,500,2024-06-01"
    "/Cor,South,650,2024-07-09/Dun,North,300,2024-08-30"
}


@pytest.mark.parametrize(
    ("turns", "answers"),
    [
        ("List the hills in South. >> Which of those have a height over 600?", "Cor"),
        ("Which hills are in North? >> Which is the highest?", "Arn"),
        ("How many hills are in South? >> Which ones?", "Bel; Cor"),
        ("Which hills were climbed in 2023? >> What about 2024?", "Bel; Cor; Dun"),
        ("What is the highest hill? >> What is its range?", "North"),
        ("What is the range of Bel? >> What is its height?", "500"),
        ("Which hills are in North? >> What is its height?", None),
        ("Which hills are in North? >> Which hills are lovely? >> How many is that?", None),
    ],
)
def test_a_follow_up_on_one_wide_table(tmp_path, turns, answers):
    check_question(tmp_path, HILLS, turns, answers)


def test_it_is_the_subject_where_the_answers_were_several():
    talk = asking("packages")
    assert len(talk.run("What depends on core?").answers) == 3
    assert talk.run("Only the direct ones").answers == ["cli", "parser"]
    assert talk.run("What is its license?").chains == {"MIT": [["core", "license", "MIT"]]}
