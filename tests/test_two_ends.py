"""Questions over a link with two ends, such as a manager and her reports, or a buyer and a seller.

Each is read from the right end, or refused.
"""

import sqlite3

import pytest
from tables import check_question, rows_in, write_folder

from fsc import ChatRuntime, CognitiveTurnPipeline, load_facts

STAFF = {
    "employees": "employee_id,name,title,city,department_id,manager_id,salary"
    "/1,Al,Director,Rome,1,,200/2,Bo,Engineer,Paris,2,1,100"
    "/3,Cy,Intern,Oslo,2,2,30/4,Di,Engineer,Oslo,3,1,90",
    "departments": "department_id,name/1,Exec/2,Sales/3,Ops",
}
REVIEWS = {
    **STAFF,
    "reviews": "review_id,employee_id,reviewer_id,score,year"
    "/11,2,1,5,2023/12,3,2,1,2023/13,4,1,3,2022",
}
MARKET = {
    "users": "user_id,name,country,referrer_id"
    "/1,Ann,France,/2,Ben,Spain,1/3,Cat,Spain,2/4,Dev,Italy,2",
    "products": "product_id,name,price/1,Lamp,90/2,Mug,10",
}
TRADE = """
    create table users(user_id integer primary key, name text, country text);
    create table products(product_id integer primary key, name text, price integer);
    create table orders(order_id integer primary key, buyer_id integer references users,
        seller_id integer references users, product_id integer references products, amount integer);
    create table follows(follower_id int references users, followee_id int references users);
    create table friends(user_id integer references users, friend_id integer references users);
    insert into users values (1,'Ann','France'),(2,'Ben','Spain'),(3,'Cat','Spain'),
        (4,'Dev','Italy');
    insert into products values (1,'Lamp',90),(2,'Mug',10);
    insert into orders values (11,1,2,1,300),(12,1,3,2,20),(13,4,2,1,100),(14,2,4,2,10);
    insert into follows values (4,1),(1,2);
    insert into friends values (1,2),(3,1);
"""
LEAGUE = {
    "teams": "team_id,name,founded/1,Lions,1900/2,Bears,1880/3,Owls,1950",
    "matches": "match_id,home_team_id,away_team_id,winner_team_id,date"
    "/101,1,2,1,2023-01-05/102,2,3,3,2024-02-05/103,3,1,1,2024-03-05",
}
PARTS = {
    "parts": "part_id,name,parent_id,cost,supplier"
    "/1,Wheel,,80,Bolt/2,Tyre,1,25,Bolt/3,Valve,2,2,Corex/4,Spoke,1,1,Corex"
}
LINES = {
    "sales": "order_id,customer,product,unit_price,order_total"
    "/1,Ann,Lamp,90,100/1,Ann,Mug,10,100/2,Ben,Mug,20,20"
}
MAP = {
    "countries": "name,area/France,550/Spain,505/Morocco,446/Algeria,2381",
    "borders": "country1,country2,length/France,Spain,623/Morocco,Spain,16/Algeria,Morocco,1559",
    "airports": "code,city,country/CDG,Paris,France/NCE,Nice,France/MAD,Madrid,Spain",
    "flights": "flight_no,origin,destination/F1,CDG,MAD/F2,CDG,NCE/F3,NCE,MAD",
}
LAND = {
    "provinces": "province_id,name,country/1,Arn,Omb/2,Bel,Omb/3,Cor,Omb",
    "adjacent": "province_id,neighbor_province_id/1,2/2,1/2,3/3,2",
    "peaks": "name,height,province_id/Tor,900,1/Fell,200,2",
    "waterways": "name,length,province_id/Wend,90,3/Lode,20,2",
}


@pytest.mark.parametrize(
    ("tables", "prompt", "answers"),
    [
        (STAFF, "List employees by manager", None),
        (STAFF, "Who is managed by a director?", "Bo; Di"),
        (STAFF, "Who reports to someone in Paris?", "Cy"),
        (STAFF, "Who reports to someone who reports to Al?", "Cy"),
        (STAFF, "Who manages someone in Oslo?", "Al; Bo"),
        (STAFF, "Which employees manage someone in Paris?", "Al"),
        (STAFF, "Who manages nobody in Oslo?", None),
        (STAFF, "Which managers have an engineer?", "Al"),
        (STAFF, "Which managers have no interns?", "Al"),
        (STAFF, "Which managers have the title Engineer?", "Bo"),
        (STAFF, "Which departments have no managers?", "Ops"),
        (STAFF, "Which city has the most managers?", "Paris; Rome"),
        (STAFF, "Who are the Sales managers?", "Bo"),
        (STAFF, "Who has the same manager as Di?", "Bo"),
        (STAFF, "What are the salaries of the employees of Bo?", None),
        (STAFF, "Who earns more then 95?", "Al; Bo"),
        (STAFF, "Which departments have an average salary above 150 or below 70?", "Exec; Sales"),
        (REVIEWS, "Which employees have never been reviewed?", "Al"),
        (REVIEWS, "Who has been reviewed?", "Bo; Cy; Di"),
        (REVIEWS, "Who was reviewed by Bo?", "Cy"),
        (REVIEWS, "Who did Al review in 2022?", "Di"),
        (REVIEWS, "How many reviews did Al write?", "2"),
        (REVIEWS, "How many reviews does Al have?", "0"),
        (REVIEWS, "Who gave the lowest score?", "Bo"),
        (REVIEWS, "What score was given to Bo?", "5"),
        (REVIEWS, "Which reviews are by Bo?", "reviews:12"),
        (REVIEWS, "Which reviewer has the highest average score?", "Al"),
        (REVIEWS, "Who received the most reviews?", None),
        (MARKET, "Who are Ben's referrals?", "Cat; Dev"),
        (LEAGUE, "How many matches did the home team win?", None),
        (LEAGUE, "Which matches were won by the home team?", None),
        (LEAGUE, "Which teams won in 2023?", "Lions"),
        (PARTS, "Which suppliers supply parts of the Tyre?", None),
        (PARTS, "What is the total cost of the parts of the Wheel?", None),
        (LINES, "What is the average order total?", None),
        (LINES, "Total order total by customer", None),
        (LINES, "What is the highest order total?", "100"),
        (LINES, "What is the average unit price?", "40"),
        (MAP, "Which French destinations are there?", "Nice"),
        (MAP, "How many borders does Morocco have?", None),
        (LAND, "Which provinces are next to the one containing Tor?", "Bel"),
        (LAND, "Where is mount Tor?", "Arn"),
        (LAND, "Where does the Wend flow?", "Cor"),
    ],
)
def test_a_link_is_read_from_the_right_end(tmp_path, tables, prompt, answers):
    check_question(tmp_path, tables, prompt, answers)


@pytest.mark.parametrize(
    ("prompt", "rows"),
    [
        ("Total salary by manager", "Al 190; Bo 30"),
        ("Number of employees by manager", "Al 2; Bo 1"),
        ("How many employees per manager?", "Al 2; Bo 1"),
        ("How many employees does each manager have?", "Al 2; Bo 1"),
        ("How many managers per department?", "Exec 1; Ops 0; Sales 1"),
        ("Average score by reviewer", "Al 4; Bo 1"),
    ],
)
def test_a_role_groups_and_is_counted(tmp_path, prompt, rows):
    turn = ask(write_folder(tmp_path / "data", rows_in(REVIEWS)), prompt)
    assert [" ".join(row) for row in turn.rows] == rows.split("; ")


def ask(source, prompt):
    return CognitiveTurnPipeline(ChatRuntime(load_facts(source))).run(prompt)


def trade(tmp_path, more=""):
    database = sqlite3.connect(tmp_path / "trade.db")
    database.executescript(TRADE + more)
    database.close()
    return tmp_path / "trade.db"


@pytest.mark.parametrize(
    ("prompt", "answers"),
    [
        ("Which orders have an Italian buyer and a Spanish seller?", "orders:13"),
        ("Which orders have a buyer who is the seller?", None),
        ("Which country has the most sellers?", "Spain"),
        ("Which users have Italian followers?", "Ann"),
        ("How much did Ben sell?", "400"),
        ("Which sellers spent over 5?", "Ben; Dev"),
        ("Which buyers spent over 310?", "Ann"),
        ("Which user spent the most on the Mug?", None),
        ("Which sellers sold over 350?", None),
        ("Which seller has the most orders?", "Ben"),
        ("Who bought from Ben?", "Ann; Dev"),
        ("Who sold to Ann?", "Ben; Cat"),
        ("Which orders were sold to Ann?", "orders:11; orders:12"),
        ("How many orders did Ann place?", "2"),
        ("Which users have once bought a Lamp?", "Ann; Dev"),
    ],
)
def test_a_buyer_is_not_taken_for_a_seller(tmp_path, prompt, answers):
    turn = ask(trade(tmp_path), prompt)
    if answers is None:
        assert turn.intent is None, turn.reading
    else:
        assert sorted(turn.answers) == answers.split("; "), turn.refusal or turn.reading


@pytest.mark.parametrize(
    ("more", "prompt", "is_noted"),
    [
        ("", "Who has no friends?", True),
        ("", "Who are Ann's friends?", True),
        ("", "Who follows Ann?", False),
        ("insert into friends values (2,1),(1,3);", "Who are Ann's friends?", False),
    ],
)
def test_mutual_pairs_that_are_listed_one_way_get_a_note(tmp_path, more, prompt, is_noted):
    notes = ask(trade(tmp_path, more), prompt).notes
    assert any("only one way round" in note for note in notes) == is_noted


def test_a_reading_says_which_way_a_pair_goes(tmp_path):
    reading = ask(trade(tmp_path), "Who follows Ann?").reading
    assert reading == "What connects to Ann (in follows, follower_id → followee_id)?"
    assert list(ask(tmp_path / "trade.db", reading).answers) == ["Dev"]
