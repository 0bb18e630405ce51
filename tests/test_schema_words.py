"""What the names of tables and columns let people say, on schemas as they are really named."""

import pytest
from tables import check_question

BANK = {
    "bank": "branch_id,bname,city,state,num_of_tellers/1,Quay,Waco,TX,4/2,Mill,Reno,NV,9",
    "loans": "loan_id,branch_id,amount,loan_type/7,1,500,car/8,2,900,home/9,2,100,car",
    "cards": "card_number,branch_id,perks/4411,1,none/4412,2,lounge/4413,2,No",
}
SONGS = {
    "artists": "id,name/1,Kiln/2,Loom",
    "albums": "id,title,artist_id/1,Kiln,1/2,Glaze,1/3,Warp,2",
    "tracks": "id,name,album_id,seconds,composer/1,Ash,1,100,Loom/2,Glaze,2,400,Ida"
    "/3,Slip,2,181,Ida/4,Weft,3,180,Ove",
}
HOSTS = {
    "facts": "hostname,os,ram_gb,encrypted,grade,crime_rate/a1,Debian,16,yes,3,5"
    "/b2,Debian,64,no,4,7/c3,Alpine,8,yes,3,9"
}
ORDERS = {
    "shippers": "id,name/1,Swift",
    "orders": "id,name,order_date,shipped_date,shipper_id,killed/1,cup,2023-12-30,2024-01-02,1,2024"
    "/2,jug,2024-02-01,,1,3",
}
PEOPLE = {
    "person": "name,job,age/Ida,cook,50/Ove,cook,30/Pia,pilot,60",
    "person_friend": "person_name,friend/Ida,Ove/Ida,Pia/Ove,Pia",
}
TRIPS = {
    "ports": "code,name/ORN,Orn Quay/BRE,Bree Quay/ULF,Ulf Quay",
    "sailings": "origin,destination,count/ORN,BRE,90/ORN,ULF,2/BRE,ULF,5",
}


@pytest.mark.parametrize(
    ("tables", "prompt", "answers"),
    [
        (BANK, "Which bank branches are in Texas?", "Quay"),
        (BANK, "Which branches have more than 5 tellers?", "Mill"),
        (BANK, "Which branch has the greatest total amount of loans?", "Mill"),
        (BANK, "What is the amount of loan 8?", "900"),
        (BANK, "What is the number of cards?", "3"),
        (BANK, "How many cards have perks?", "1"),
        (SONGS, "Which tracks are longer than 3 minutes?", "Glaze; Slip"),
        (SONGS, "Which tracks are by Loom?", "Weft"),
        (SONGS, "What is the longest Kiln track?", None),  # of the album, or of the artist
        (SONGS, "List the names of the tracks in Glaze.", "Glaze; Slip"),
        (SONGS, "How long is the album Glaze?", None),
        (SONGS, "How long is the album Glaze in total?", "581"),
        (SONGS, "Who wrote Slip?", "Ida"),
        (SONGS, "Which albums have a title that contains the letter 'W'?", "Warp"),
        (HOSTS, "Which servers run Debian?", "a1; b2"),
        (HOSTS, "How much RAM does b2 have?", "64"),
        (HOSTS, "List the hosts with at least 16 GB of RAM.", "a1; b2"),
        (HOSTS, "List the unencrypted hosts.", "b2"),
        (HOSTS, "Which hosts are in third grade?", "a1; c3"),
        (HOSTS, "What is the average crime?", None),
        (ORDERS, "Which orders were placed in 2024?", "jug"),
        (ORDERS, "Which orders were shipped in 2024?", "cup"),
        (ORDERS, "Which orders have not shipped?", "jug"),
        (ORDERS, "Which orders are from 2024?", "jug"),
        (PEOPLE, "Who are Ida's friends?", "Ove; Pia"),
        (PEOPLE, "Who are Ida's friends of friends?", None),
        (PEOPLE, "Who is the oldest cook?", "Ida"),
        (BANK, "How many tellers are in loan 8?", None),
        (SONGS, "How long is Ove?", None),
        (SONGS, "How long is Weft?", "180"),
        (TRIPS, "Which port is BRE?", "Bree Quay"),
        (TRIPS, "Which ports have more than 50 incoming sailings?", "Bree Quay"),
        (TRIPS, "What does ORN connect to?", "Bree Quay; Ulf Quay"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_question_in_the_schemas_own_words(tmp_path, tables, prompt, answers):
    check_question(tmp_path, tables, prompt, answers)
