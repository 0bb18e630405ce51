"""What the parser reads, on small data of our own."""

import json

import pytest
from shop import BILL, asking
from support import pipeline

from fsc import ChatRuntime, CognitiveTurnPipeline, load_facts

READ = """
Which customers are in France? | Ada Roy; Bo Lind
List the French customers. | Ada Roy; Bo Lind
Which customers are in France and Peru? | Ada Roy; Bo Lind; Cy Vega
What is Ada Roy's city? | Lyon
What city is Cy Vega in? | Lima
Find the names of products that cost more than 20. | kettle; lamp
Which products have a price between 5 and 25? | kettle; mug
Which products are more expensive than the kettle? | lamp
Which products have a price above the average? | kettle; lamp
What is the cheapest product? | spoon
What are the two most expensive products? | kettle; lamp
Which products start with "k"? | kettle
Which products are fragile? | lamp; mug
Which kitchen products are not fragile? | kettle; spoon
What is the most common category? | kitchen
Which categories have more than 2 products? | kitchen
How many different countries are there? | 3
How many orders were placed in 2024? | 3
How many orders were placed after March 2024? | 2
What is the total quantity of the orders of Ada Roy? | 7
What is the average price of kitchen products? | 11.333333
Which customers bought the lamp? | Ada Roy; Cy Vega
Which customers bought both the lamp and the mug? | Ada Roy
Which customers bought the lamp but not the mug? | Cy Vega
Which customers have no orders? | Di Holt
Which products have never been ordered? | spoon
Which customer has the most orders? | Ada Roy
Which customers have at least 2 orders? | Ada Roy
Which customers have more orders than Bo Lind? | Ada Roy
Top 1 products by total quantity | mug
Which country has the most customers? | France
Who is the oldest customer? | Di Holt
Which customers are older than 40? | Cy Vega; Di Holt
Is Ada Roy in France? | Ada Roy
Which products cost less than 5? Give me their category. | kitchen
List the product names in descending order of price. | kettle; lamp; mug; spoon
Which customers bought the lamp in 2024? | Cy Vega
Which customers did not buy the lamp in 2024? | Ada Roy; Bo Lind; Di Holt
What is the second cheapest product? | mug
What is the second highest price? | 25
List the oldest two customers. | Cy Vega; Di Holt
What is the cheapest of the fragile products? | mug
Which is cheaper, the lamp or the mug? | mug
Who has more orders, Ada Roy or Cy Vega? | Ada Roy
Which customers live in the same country as Ada Roy? | Bo Lind
Which customers are not in the same country as Ada Roy? | Cy Vega; Di Holt
Which customers are outside France? | Cy Vega; Di Holt
Which customers dont have orders? | Di Holt
Which customers have multiple orders? | Ada Roy
Which customers have only one order? | Bo Lind; Cy Vega
Which products were ordered once? | kettle; mug
Which products were ordered at least twice? | lamp
Which products cost more than 20 dollars? | kettle; lamp
Which customers are older than at least one customer in France? | Bo Lind; Cy Vega; Di Holt
Which products have names that contain "k" or "g"? | kettle; mug
What is the quantity of order 12? | 6
Who placed the last order? | Cy Vega
How many orders were made? | 4
Find the city Ada Roy lives in. | Lyon
Which customer's city is Lima? | Cy Vega
Lima is the city of which customer? | Cy Vega
Which country has the most quantity? | France
Which customers have orders with a quantity over 1 in 2024? | Ada Roy; Bo Lind
Who placed an order most recently? | Cy Vega
How many orders were placed in Q1 2024? | 1
How many orders were placed between March and May 2024? | 2
What did Bo Lind buy? | kettle
Who last ordered the lamp? | Cy Vega
How many products do we sell? | 4
Which customers are aged 45 or more? | Cy Vega; Di Holt
What is the price of the product called lamp? | 40
Which countries have no orders? | Norway
"""


@pytest.mark.parametrize("line", READ.strip().split("\n"))
def test_a_question_on_tables_is_read(line):
    prompt, answers = line.split(" | ")
    turn = asking("tables").run(prompt)
    assert sorted(turn.answers) == answers.split("; "), turn.surface


@pytest.mark.parametrize(
    ("prompt", "answers"),
    [
        ("What does app pull in?", "cli core parser"),
        ("What does app directly depend on?", "cli parser"),
        ("What breaks if core goes down?", "app cli parser"),
        ("What is upstream of cli?", "core"),
        ("Which packages does nothing depend on?", "app"),
        ("Which dependencies are shared by cli and parser?", "core"),
        ("Which packages depend on cli or parser?", "app"),
        ("Which MIT packages does app depend on?", "cli core"),
        ("Does anything depend on cli?", "app"),
        ("Do any packages directly depend on core?", "cli parser"),
        ("What are the dependencies on cli?", ""),
        ("What does core affect?", "app cli parser"),
        ("Why does app depend on core?", "core"),
        ("Why is parser installed?", "app"),
        ("Which package has the most direct dependents?", "core"),
        ("What are our direct dependencies?", "cli parser"),
        ("Do we use core?", "core"),
        ("Where is cli used?", "app"),
        ("What are the indirect dependencies of app?", "core"),
        ("Which packages does app depend on only indirectly?", "core"),
        ("List everything app needs, including transitive dependencies", "cli core parser"),
        ("If I change core, which packages do I need to rebuild?", "app cli parser"),
        ("What is the full dependency tree of app?", "cli core parser"),
        ("What does app drag in?", "cli core parser"),
        ("What are the direct deps of app?", "cli parser"),
        ("Does app still depend on core?", "core"),
        ("Which packages have nothing depending on them?", "app"),
        ("What does app depend on that cli doesn't?", "cli parser"),
        ("Is core an indirect dependency of app?", "app"),
        ("Is cli an indirect dependency of app?", ""),
        ("Would app break if core fails?", "core"),
        ("Would core break if app fails?", ""),
        ("If core has a vulnerability, which packages are affected?", "app cli parser"),
    ],
)
def test_a_question_on_dependencies_is_read(prompt, answers):
    turn = asking("packages").run(prompt)
    assert sorted(turn.answers) == answers.split(), turn.surface


def test_what_is_spent_is_added_up(tmp_path):
    (tmp_path / "teams.csv").write_text("team_id,name\n1,Kiln\n2,Loom\n")
    invoices = ["21,1,5,2023-01-09", "22,1,6,2023-04-02", "23,2,40,2024-01-05", "24,2,9,2023-06-01"]
    (tmp_path / "invoices.csv").write_text("\n".join(["invoice_id,team_id,total,date", *invoices]))
    ask = CognitiveTurnPipeline(ChatRuntime(load_facts(tmp_path))).run
    assert ask("Which team spent the most?").answers == ["Loom"]
    assert ask("Which teams have spent more than 10?").answers == ["Kiln", "Loom"]
    assert ask("Which team spent the most in 2023?").answers == ["Kiln"]
    assert ask("Which teams spent more than 10 in 2023?").answers == ["Kiln"]
    assert ask("Which teams spent more than Kiln?").answers == ["Loom"]
    assert ask("What was the total revenue in 2023?").answers == ["20"]


@pytest.mark.parametrize(
    ("prompt", "answers"),
    [
        ("Which employees were hired in 2003?", ["Ove Lund"]),
        ("Which employees were hired by 2003?", []),
        ("Which employees are named Ida?", ["Ida Berg"]),
        ("Which employees work for Ida?", ["Ove Lund"]),
        ("Who reports to Ida?", ["Ove Lund"]),
        ("Which employees work with Ida Berg?", []),
    ],
)
def test_a_preposition_is_not_passed_over(tmp_path, prompt, answers):
    file = tmp_path / "employees.csv"
    file.write_text(
        "id,first_name,last_name,hire_date,reports_to\n"
        "11,Ida,Berg,2001-05-01,\n12,Ove,Lund,2003-02-01,11\n"
    )
    assert CognitiveTurnPipeline(ChatRuntime(load_facts(file))).run(prompt).answers == answers


@pytest.mark.parametrize(
    "prompt",
    [
        "Which packages failed?",
        "What does app full depend on?",
        "Which packages have indirect dependencies?",
        "If we remove core, what does not break?",
    ],
)
def test_what_no_path_says_of_dependencies_is_refused(prompt):
    assert asking("packages").run(prompt).query is None


def test_with_two_products_in_one_bill_there_is_no_we(tmp_path):
    site = {**BILL["components"][0], "bom-ref": "site", "name": "site"}
    needs = [*BILL["dependencies"], {"ref": "site", "dependsOn": ["core"]}]
    bill = {**BILL, "components": [*BILL["components"], site], "dependencies": needs}
    (tmp_path / "bom.json").write_text(json.dumps(bill))
    ask = CognitiveTurnPipeline(ChatRuntime(load_facts(tmp_path))).run
    assert ask("What are our direct dependencies?").query is None


def test_a_count_for_each_is_a_table():
    prompts = ["How many products per category?", "How many products does each category have?"]
    for prompt in [*prompts, "Number of products by category"]:
        assert sorted(asking("tables").run(prompt).rows) == [["home", "1"], ["kitchen", "3"]]


def test_a_follow_up_refers_to_the_turn_before():
    talk = asking("tables")
    assert talk.run("Which of those are in Lyon?").refusal is not None
    talk.run("Which customers are in France?")
    assert talk.run("Which of those are in Lyon?").answers == ["Ada Roy"]
    assert talk.run("What is her age?").answers == ["31"]
    assert CognitiveTurnPipeline(talk.runtime.fork()).run("How many are there?").answers == ["1"]
    talk.run("List the customers.")
    assert talk.run("Just the ones in Peru").answers == ["Cy Vega"]
    assert talk.run("How many is that?").answers == ["1"]
    talk.run("What is the price of the lamp?")
    assert talk.run("What about the mug?").answers == ["6"]


@pytest.mark.parametrize(
    ("prompt", "reason"),
    [
        ("Which customers hate the lamp?", "unexplained_words"),
        ("Which loyal customers are in France?", "unexplained_words"),
        ("Which customers only bought the lamp?", "unexplained_words"),
        ("Which customers bought all the kitchen products?", "unexplained_words"),
        ("Which customers bought the most products in 2024?", "unexplained_words"),
        ("Which customers bought more than 1 product in 2024?", "unexplained_words"),
        ("What is the second product?", "no_intent"),
        ("Are all customers in France?", "no_intent"),
        ("Which orders were placed last year?", "unexplained_words"),
        ("Which products cost more than 20 miles?", "unexplained_words"),
        ("Which products cost more than 20 euros a month?", "unexplained_words"),
        ("Which customers bought the kettel?", "unknown_subject"),
        ("Which customers are in Narnia?", "unknown_subject"),
        ("Which customers are older than 90?", "empty_region"),
    ],
)
def test_a_question_that_says_more_is_refused(prompt, reason):
    turn = asking("tables").run(prompt)
    assert not turn.answers
    assert turn.refusal.reason in (reason, "unknown_subject" * (reason == "unexplained_words"))


def test_readings_that_tie_and_disagree_are_refused_and_listed():
    turn = asking("tables").run("Which customers are older than any customer in France?")
    assert turn.refusal.reason == "no_intent"
    assert '.max("age")' in turn.refusal.message and '.min("age")' in turn.refusal.message


def test_an_order_is_said_not_to_be_applied():
    turn = asking("tables").run("List the products in descending order of price.")
    assert any("order that was asked for is not applied" in note for note in turn.notes)


def test_a_licence_that_no_package_has_can_be_asked_for_but_not_a_slip():
    turn = asking("packages").run("Which packages are under the AGPL-3.0-only license?")
    assert turn.refusal.reason == "empty_region"
    assert asking("packages").run("Which packages are under the GPL?").query == (
        'every("package").where("license", "starts_with", "GPL")'
    )
    slip = asking("packages").run("Which packages are under the MITT license?")
    assert slip.refusal.reason == "unknown_subject"


@pytest.mark.parametrize(
    "prompt",
    [
        "Which customers " + "have orders of products or " * 14 + "are in France?",
        "Which customers " + "are in France and " * 500 + "are in Peru?",
    ],
)
def test_the_search_is_bounded(prompt):
    refusal = asking("tables").run(prompt).refusal
    assert "too many possible readings" in refusal.message or "at most 80" in refusal.message


FLEET = """
    shop|type|service; till|type|service; db01|type|host; web01|type|host; db02|type|host;
    shop|runs_on|web01; till|runs_on|db01; db01|size|12; web01|size|7; db02|size|30;
    db01|region|east; web01|region|east; db02|region|west
"""


@pytest.mark.parametrize(
    ("prompt", "answers"),
    [
        ("Which hosts are in east?", "db01 web01"),
        ("What is the largest host?", "db02"),
        ("Which services run on a host with size over 10?", "till"),
        ("Which hosts does no service run on?", "db02"),
        ("What is the size of the host that till runs on?", "12"),
        ("Is db01 a host?", "db01"),
    ],
)
def test_plain_triples_have_kinds_and_values_too(prompt, answers):
    turn = pipeline(FLEET).run(prompt)
    assert sorted(turn.answers) == answers.split(), turn.surface


@pytest.mark.parametrize("joiner", ["and", "or"])
def test_two_verbs_with_one_subject_are_not_read_as_two_clauses(joiner):
    ask = pipeline("Dune|directed_by|Ada; Dune|written_by|Ada; Heat|written_by|Ada").run
    assert ask(f"What did Ada direct {joiner} write?").query is None
