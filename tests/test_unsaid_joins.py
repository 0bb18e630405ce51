"""Which join a question means where it names none, in tables with no declared keys."""

import pytest
from tables import check_question

STATIONS = "Ash Bay Cove Dell Elm Ford Glen Hill Ide Jura Kiln Lea".split()
RAIL = {
    "region": "region_name,population/North,900/South,500/West,100",
    "station": "station_name,region_name,platforms/"
    + "/".join(
        f"{name},{('North', 'South', 'West')[at % 3]},2" for at, name in enumerate(STATIONS)
    ),
    "operator": "operator_name,headquarters/"
    + "/".join(f"Rail{at},{name}" for at, name in enumerate(STATIONS[3:])),
    "line": "line_name,length,operator_name,region_name"
    "/Red,90,Rail0,North/Red,90,Rail0,South/Blue,40,Rail1,South/Blue,40,Rail1,West"
    "/Gold,10,Rail1,North/Gold,10,Rail1,West",
    "stop": "line_name,station_name,seq/Red,Ash,1/Red,Bay,2/Blue,Bay,1/Blue,Cove,2/Gold,Cove,1",
    "tunnel": "tunnel_name,depth,length,line_name,region_name"
    "/Moor,80,700,Red,North/Crag,20,900,Blue,West/Fen,5,300,Red,South",
}
DATED = {"stations": "name,opened,platforms/Ash,1901,2/Bay,1950,4"}
JOBS = {"postings": "title,years_experience,days_listed/Cook,9,3/Clerk,1,40"}
MEALS = {
    "eateries": "eatery_name,meal_price,town/Fox,10,Orn/Owl,30,Bree",
    "menu": "eatery_name,dish,calories,price/Fox,Soup,300,9/Owl,Soup,300,4/Fox,Pie,700,6"
    "/Owl,Stew,500,7/Owl,Tart,400,3/Fox,Salad,100,5",
}
SHOPS = {
    "districts": "district_name,area/Hithe,5/Mere,7",
    "shops": "shop_name,trade,district_name/Quill,wine,Hithe/Vat,bread,Mere",
}
MARKET = {
    "users": "user_id,name/1,Ann/2,Ben/3,Cat",
    "orders": "order_id,buyer_id,seller_id,amount/11,1,2,300/12,1,3,20/13,3,2,100",
}
ART = {
    "cities": "id,name,population/1,Orn,900/2,Bree,40",
    "museums": "id,name,city_id/1,Dome,1/2,Keep,2/3,Mill,2",
    "artists": "id,name,birth_year/1,Ida,1850/2,Ove,1820",
    "employees": "id,name,museum_id/1,Al,1/2,Bo,2",
    "artworks": "id,title,artist_id,owner_museum_id,kind,appraised_value"
    "/1,Heron,1,1,drawing,5/2,Tide,1,1,drawing,7/3,Reed,2,2,drawing,2/4,Moss,2,3,print,1",
    "shows": "id,title,museum_id,lead_id,attendance/1,Dusk,1,1,10/2,Salt,2,2,70",
}
STARS = {
    "system": "system_name,volume/Aro,5/Bex,9/Cyr,2",
    "adjoin": "system_name,adjoins/Aro,Bex/Bex,Aro/Bex,Cyr/Cyr,Bex",
    "planet": "planet_name,system_name,radius/Pim,Aro,4/Quo,Aro,8/Rho,Bex,6/Sil,Cyr,1",
    "moon": "moon_name,planet_name,diameter/Tam,Pim,5/Uva,Quo,2/Vex,Quo,3/Wyn,Rho,9",
    "extremes": "system_name,hottest_planet,highest_temp/Aro,Pim,70/Bex,Rho,90/Cyr,Sil,10",
}
RESULTS = {"results": "name,best_time,latest_version,team/Al,5,v1,Red/Bo,7,v2,Red/Cy,4,v3,Blue"}
ORDERS = {
    "customers": "customer_id,name,city/1,Ann,Rome/2,Ben,Oslo/3,Cat,Lima",
    "products": "product_id,name,price/1,Lamp,90/2,Mug,10",
    "orders": "order_id,customer_id,product_id,order_date/11,2,2,2022-01-02/12,1,1,2023-01-02"
    "/13,1,2,2024-05-03/14,3,1,2024-06-01/15,3,1,2024-07-01",
}
PAY = {
    "payroll": "employee_name,salary,month/Al,100,Jan/Al,100,Feb/"
    + "/".join(f"E{at},{at},Jan" for at in range(30))
}
AIR = {
    "cities": "city_id,name/1,Rome/2,Oslo/3,Lima",
    "airports": "code,name,city_id/AAA,Alpha,1/BBB,Beta,2/CCC,Gam,3",
    "airlines": "airline_id,name,city_id/1,Swift,3/2,Jet,1",
    "flights": "flight_id,airline_id,origin,destination/1,1,AAA,BBB/2,2,BBB,CCC/3,1,AAA,BBB",
}
FANS = {"users": "user_id,name,followers/1,Al,3/2,Bo,2/3,Cy,2/4,Di,1"}
HIRES = {"employees": "name,born,hire_date/Al,1980,2001-01-01/Bo,1970,2010-01-01"}
GOODS = {
    "warehouses": "id,name/1,North/2,South",
    "shipments": "id,warehouse_id,units/1,1,5/2,1,7/3,2,9",
    "shifts": "shift_id,worker,hours/1,Al,8/2,Al,8/3,Bo,4/4,Cy,6/5,Di,7/6,Ed,5",
}
DESK = {"tickets": "ticket,status,hours/T1,open,5/T2,open,9/T3,closed,2"}
STAFF = {
    "employees": "employee_id,name,age/1,Al,60/2,Bo,30",
    "departments": "name,head_id/Sales,2/Ops,1",
}


@pytest.mark.parametrize(
    ("tables", "prompt", "answers"),
    [
        (RAIL, "Which lines stop at Bay?", "Blue; Red"),
        (RAIL, "Which stations does the Red line stop at?", "Ash; Bay"),
        (RAIL, "What is the longest line that stops at Cove?", "Blue"),
        (RAIL, "What stations are on the Red line?", "Ash; Bay"),
        (RAIL, "What stations are on the line with the deepest tunnel?", "Ash; Bay"),
        (RAIL, "What stations does Rail0 serve?", None),
        (RAIL, "Where is Rail0 based?", "Dell"),
        (RAIL, "How many people use Ash?", None),
        (RAIL, "Which tunnels are in more than one region?", None),
        (RAIL, "Which regions does the Red line go through?", "North; South"),
        (RAIL, "Which regions are crossed by the Blue line?", "South; West"),
        (RAIL, "Which lines pass through West?", "Blue; Gold"),
        (RAIL, "Of the lines in West which is longest?", "Blue"),
        (DATED, "What year did Ash open?", "1901"),
        (JOBS, "What is the latest posting?", None),
        (MEALS, "Who has the cheapest Soup?", None),
        (MEALS, "How many calories in Soup?", None),
        (MEALS, "What is the total price of Soup?", "13"),
        (SHOPS, "Quill trades in which district?", None),
        (ART, "Which artist was born first?", "Ove"),
        (ART, "Which artist was born last?", "Ida"),
        (ART, "Which museums don't own a single drawing?", "Mill"),
        (ART, "Which museums own a single drawing?", "Keep"),
        (ART, "Who owns Heron?", None),
        (ART, "How many people came to Dusk?", None),
        (ART, "Which show had the fewest people?", None),
        (ART, "Ida artworks combined value", None),
        (STARS, "Which systems adjoin Bex?", "Aro; Cyr"),
        (STARS, "What is the hottest planet of Aro?", "Pim"),
        (STARS, "Which system has the hottest planet?", None),
        (STARS, "What is the hottest planet in the systems that adjoin Bex?", None),
        (STARS, "What is the smallest moon of the largest planet in Aro?", "Uva"),
        (STARS, "Which planet has the biggest moon in Aro?", "Pim"),
        (RESULTS, "What is the latest version of team Red?", "v1; v2"),
        (ORDERS, "Which customers not in Rome have a single order?", "Ben"),
        (ORDERS, "Which product did Ann order first?", None),
        (PAY, "What is the total salary of Al?", None),
        (MEALS, "What is the total calories of Soup?", "600"),
        (AIR, "Which airlines fly from Alpha?", "Swift"),
        (FANS, "How many followers does Al have?", "3"),
        (HIRES, "Who was hired first?", "Al"),
        (HIRES, "What year was Al hired?", None),
        (GOODS, "How many units went to North?", "12"),
        (GOODS, "How many hours did Al work?", "16"),
        (DESK, "Which is the least open ticket?", None),
        (MARKET, "Who bought from Ben?", "Ann; Cat"),
        (STAFF, "Who is the head of Sales?", "Bo"),
    ],
)
def test_a_join_is_the_plain_one_or_refused(tmp_path, tables, prompt, answers):
    check_question(tmp_path, tables, prompt, answers)
