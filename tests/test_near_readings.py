"""Questions that have a plausible wrong reading. Each gets the right answer, or is refused."""

import pytest
from tables import check_question

STAFF = {
    "employees": "employee_id,name,city,bonus,hire_date"
    "/1,Ida,Oslo,0,2018-07-15/2,Ove,Oslo,50,2023-02-01/3,Pia,Bern,20,2020-03-09",
    "projects": "project_id,name,lead_id,start_date,city/1,Kiln,1,2023-01-01,Lima"
    "/2,Loom,1,2021-05-01,Lima",
    "assignments": "employee_id,project_id,hours/2,1,40/3,1,10/3,2,5",
}
SHOP = {
    "customers": "customer_id,name,signup_date,referred_by"
    "/1,Ada,2024-01-05,/2,Bo,2022-03-01,1/3,Cy,2022-04-01,2",
    "products": "product_id,name,cost/1,Lamp,900/2,Mug,8",
    "orders": "order_id,customer_id,order_date,total,discount"
    "/101,1,2023-02-01,930,0/102,2,2023-12-29,20,5/103,2,2024-03-02,10,0",
    "order_items": "order_id,product_id,quantity/101,1,1/101,2,3/102,2,2/103,2,1",
}
CODE = {
    "functions": "id,name,file,lines/1,main,app.py,200/2,parse,text.py,90/3,emit,text.py,80",
    "calls": "caller_id,callee_id,count/1,2,1/1,3,2/2,3,5",
}
TICKETS = {
    "tickets": "key,type,assignee,reporter,component"
    "/T-1,Bug,ida,ove,auth/T-2,Story,ida,ove,auth/T-3,Story,ove,ida,mail/T-4,Bug,pia,ida,disk"
}
LANDS = {
    "countries": "name,region,area,borders/Arn,North,9,Bel/Bel,South,5,Arn/Cor,South,6,Bel",
}
PORTS = {
    "airports": "code,name,city/ORN,Orn Field,Orn/BRE,Bree Field,Bree",
    "flights": "origin,destination,count/ORN,BRE,90/BRE,ORN,7",
}
CASES = {
    "cases": "name,status,created,resolved/Drip,Closed,2024-01-05,2024-02-07"
    "/Leak,Open,2024-01-20,/Rust,Closed,2023-12-01,2024-01-09"
}
PEAKS = {
    "lands": "name,highest_point,highest_elevation/Arn,Great Tor,900/Bel,Low Fell,200",
    "towns": "name,land,population/Ash,Arn,50/Elm,Arn,70/Oak,Bel,90",
}
FLAWS = {"flaws": "name,cvss_score,severity/Drip,3.5,low/Flood,9.1,critical"}
PETS = {
    "breeds": "breed_id,name,species/1,Beagle,Dog/2,Pug,Dog/3,Manx,Cat",
    "owners": "owner_id,name/1,Ada/2,Bo",
    "pets": "pet_id,name,breed_id,owner_id/1,Rex,1,1/2,Fido,1,1/3,Bun,2,2/4,Tom,3,2",
}
CLUBS = {
    "clubs": "club_id,name,captain,sponsor/1,Ash,Ida,Acme/2,Elm,Pia,Brill",
    "players": "player_id,name,club_id,nationality/11,Ida,1,Danish/12,Ove,1,Swiss/13,Pia,2,Swiss",
}
RIDES = {
    "stations": "code,name,docks/S1,Quay,20/S2,Mill,10/S3,Park,6",
    "trip_totals": "start_station,end_station,trips/S1,S2,900/S1,S3,40/S2,S1,70/S3,S1,990",
}
VOYAGE = {
    "passengers": "passenger_id,name,sex,age,survived,fare,year"
    "/1,Ida Berg,female,8,1,30,2020/2,Ove Lund,male,61,1,12,2021/3,Kim Berg,male,55,0,7,2020"
}
LOANS = {
    "customers": "customer_id,name,country,active/1,Ada,USA,1/2,Bo,Peru,0",
    "films": "film_id,title,price/1,Dune,3/2,Heat,4",
    "rentals": "rental_id,film_id,customer_id,rental_date"
    "/1,1,1,2024-01-02/2,1,2,2024-02-03/3,2,2,2024-03-04",
    "payments": "payment_id,customer_id,amount/1,1,5/2,2,6/3,2,30",
}
FERRIES = {
    "ports": "code,name/A,Arn/B,Bel/C,Cor/D,Dun",
    "crossings": "from_port,to_port,fare/A,B,5/B,C,6/C,D,7",
}
DISPATCH = {
    "orders": "order_id,order_date,shipped_date,ship_country"
    "/1,2023-12-30,2024-01-02,Peru/2,2024-02-01,,Chile/3,2023-05-01,2023-05-03,Peru",
    "sales": "sale_id,order_id,product,quantity,unit_price"
    "/7,1,Gadget,5,2/8,1,Gadget,4,3/9,2,Lamp,1,9",
}
SQUADS = {
    "teams": "team_id,name/1,Ash/2,Elm",
    "players": "player_id,name,team_id,goals,games,home_city"
    "/1,Ida,1,30,9,Oslo/2,Ove,1,25,8,Bern/3,Pia,2,40,9,Oslo",
}
PATHS = {
    "paths": "name,state,length_km,gain_m,num_reviews,last_inspected,year_opened"
    "/Fell,Utah,2.5,900,7,1999-05-01,2001/Tarn,Idaho,8,100,40,,1990/Moor,Ohio,12,50,9,2020-01-01,1995"
}
PARCELS = {
    "orders": "order_id,date_order_placed/1,2024-01-02/2,2024-02-03",
    "shipments": "shipment_id,order_id,tracking_number,shipment_date"
    "/7,1,3452,2024-01-09/8,2,3453,2024-02-08",
}
CREW = {
    "employees": "employee_id,name,gender,city,manager_id"
    "/1,Ida,female,Oslo,/2,Ove,male,Bern,1/3,Pia,female,Bern,2/4,Kim,male,Oslo,1",
}
HOMES = {
    "homes": "name,city,state/Ash,Paris,Texas/Elm,Paris,Maine/Oak,Lima,Ohio/Yew,Lima,Texas",
}


@pytest.mark.parametrize(
    ("tables", "prompt", "answers"),
    [
        (
            PARCELS,
            "When was the order placed whose tracking number is 3452? Give me the date.",
            "2024-01-02",
        ),
        (CREW, "List the female managers", "Ida"),
        (CREW, "Who has a male manager?", "Pia"),
        (CREW, "Which employees have no female manager?", "Ida; Pia"),
        (CREW, "Which managers have female employees?", "Ove"),
        (CREW, "Which manager has the most employees?", "Ida"),
        (CREW, "Which manager has the most female employees?", "Ove"),
        (HOMES, "Which homes are in Paris, Texas or in Lima, Ohio?", None),
        (STAFF, "When did Ida start?", "2018-07-15"),
        (STAFF, "Which employees have a bonus?", "Ove; Pia"),
        (STAFF, "How many employees are in Lima?", None),
        (STAFF, "Which employees are on Kiln?", None),
        (STAFF, "Who leads Kiln?", "Ida"),
        (SHOP, "Which customers ordered in 2023 but not in 2024?", "Ada"),
        (SHOP, "Which customers have orders in 2023 but not in 2024?", "Ada"),
        (SHOP, "Which customers' last order was in 2023?", None),
        (SHOP, "How many orders have a discount?", "1"),
        (SHOP, "Who spent the most?", "Ada"),
        (SHOP, "Who paid the most?", "Ada"),
        (SHOP, "Who sold the Lamp?", None),
        (SHOP, "Who did Bo refer?", "Cy"),
        (SHOP, "What is the total revenue for Mug?", None),
        (SHOP, "What is the average order quantity?", None),
        (CODE, "Which functions are never called?", "main"),
        (CODE, "Which function is called the most?", "emit"),
        (CODE, "Which functions are called from text.py?", None),
        (CODE, "Which functions are uncalled?", "main"),
        (CODE, "Which files have more than 150 lines in total?", "app.py; text.py"),
        (CODE, "Which files have more than 150 lines?", None),
        (CODE, "Which files have more than 190 lines?", "app.py"),
        (CODE, "Which files have total lines over 150?", "app.py; text.py"),
        (LANDS, "Which North countries border South?", None),
        (CASES, "Which cases were closed in January 2024?", None),
        (CASES, "Which closed cases were created in January 2024?", "Drip"),
        (CASES, "Which cases were resolved in February 2024?", "Drip"),
        (TICKETS, "Which assignees have no bugs?", "ove"),
        (TICKETS, "Which components have bugs but no stories?", None),
        (TICKETS, "Which component is the largest?", None),
        (TICKETS, "Who reports to ida?", None),
        (LANDS, "Which region is the largest?", None),
        (LANDS, "What is the largest region?", None),
        (LANDS, "Which countries border South?", None),
        (PORTS, "How many flights arrive at BRE?", "90"),
        (PORTS, "Which cities does ORN fly to?", None),
        (PEAKS, "Which land has the highest point?", "Arn"),
        (PEAKS, "What is the highest point of Bel?", "Low Fell"),
        (PEAKS, "What is the population of Elm Arn?", "70"),
        (PEAKS, "Which town in Arn has the largest population?", "Elm"),
        (STAFF, "Where is Ove?", "Oslo"),
        (STAFF, "Which other employees are in Oslo?", None),
        (TICKETS, "Which components have no bugs?", "mail"),
        (PETS, "How many dogs are there?", "3"),
        (PETS, "List the Beagles.", "Fido; Rex"),
        (PETS, "What breed is Tom?", "Manx"),
        (CLUBS, "Who sponsors Elm?", "Brill"),
        (CLUBS, "Who captains Ash?", "Ida"),
        (CLUBS, "Who captains Ove?", "Ida"),
        (CLUBS, "Where is Ida from?", "Danish"),
        (RIDES, "Which stations get more than 100 trips from Quay?", "Mill"),
        (RIDES, "What is the average number of docks per station?", "12"),
        (RIDES, "Top 1 start stations by total trips", "Park"),
        (PATHS, "Which paths are under 3 km?", "Fell"),
        (PATHS, "What is the most reviewed path?", "Tarn"),
        (PATHS, "What is the oldest path?", "Tarn"),
        (PATHS, "Which paths have no inspection date?", "Tarn"),
        (PATHS, "List the paths outside Utah and Idaho.", "Moor"),
        (STAFF, "Which employees are in the project?", None),
        (SHOP, "How much is the Mug?", "8"),
        (SHOP, "Top 1 customers by order count", "Bo"),
        (VOYAGE, "Which passengers are under 18?", "Ida Berg"),
        (VOYAGE, "Which male passengers over 50 survived?", "Ove Lund"),
        (VOYAGE, "Which passengers did not survive?", "Kim Berg"),
        (VOYAGE, "List the passengers with Berg in the name.", "Ida Berg; Kim Berg"),
        (VOYAGE, "List the 2021 passengers.", "Ove Lund"),
        (VOYAGE, "How much did Ove Lund pay?", "12"),
        (LOANS, "Which customers are inactive?", "Bo"),
        (LOANS, "How many customers are from US?", "1"),
        (LOANS, "How much has Bo paid us?", "36"),
        (LOANS, "What is the total of the payments?", "41"),
        (LOANS, "Which customers made a payment of more than 20?", "Bo"),
        (LOANS, "How many times has Dune been rented?", "2"),
        (LOANS, "What is the most rented film?", "Dune"),
        (LOANS, "What does Heat cost?", "4"),
        (LOANS, "How many days can I keep Dune?", None),
        (FERRIES, "Where can I go from Arn?", "Bel"),
        (FERRIES, "Which ports can I reach from Arn with at most one change?", "Bel; Cor"),
        (FERRIES, "Which ports can I drive to from Arn?", None),
        (STAFF, "Which employees did we hire in 2020?", "Pia"),
        (VOYAGE, "Who is the oldest 2020 passenger?", "Kim Berg"),
        (VOYAGE, "Which passengers are under $20?", "Kim Berg; Ove Lund"),
        (VOYAGE, "How many survivors are there? >> What about women?", None),
        (LOANS, "Which customers made payments of more than 32 in total?", None),
        (LOANS, "Which customers rent from us?", None),
        (PETS, "Which owners have more than one dog?", "Ada"),
        (DISPATCH, "How many orders did we ship in 2024?", "1"),
        (DISPATCH, "How many orders were shipped to Chile?", "1"),
        (DISPATCH, "How many orders were shipped from Peru?", None),
        (DISPATCH, "How many Gadgets did we sell?", None),
        (DISPATCH, "What does order 1 cost?", None),
        (SQUADS, "Which teams have over 50 goals?", None),
        (SQUADS, "Which team has the highest goal count?", "Ash"),
        (SQUADS, "What is the average goals per game?", None),
        (SQUADS, "Where does Ida work?", None),
        (SQUADS, "Who owns Ash?", None),
        (SQUADS, 'Which home cities have "a" in the name?', None),
        (FLAWS, "How severe is Flood?", "critical"),
        (FLAWS, "What is the worst flaw?", "Flood"),
    ],
)
def test_a_question_is_not_taken_for_its_neighbour(tmp_path, tables, prompt, answers):
    check_question(tmp_path, tables, prompt, answers)
