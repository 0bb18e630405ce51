"""A small shop and a small bill of materials, for the tests of what can be asked."""

import json
import tempfile
from functools import cache
from pathlib import Path

from fsc import ChatRuntime, CognitiveTurnPipeline, load_facts

TABLES = {
    "customers.csv": """customer_id,name,city,country,age
1,Ada Roy,Lyon,France,31
2,Bo Lind,Nice,France,38
3,Cy Vega,Lima,Peru,45
4,Di Holt,Oslo,Norway,52
""",
    "products.csv": """product_id,name,category,price,fragile
1,kettle,kitchen,25,no
2,lamp,home,40,yes
3,mug,kitchen,6,yes
4,spoon,kitchen,3,no
""",
    "orders.csv": """order_id,customer_id,product_id,quantity,date_placed
11,1,2,1,2023-11-02
12,1,3,6,2024-03-09
13,2,1,2,2024-05-20
14,3,2,1,2024-07-14
""",
}
NEEDS = {"app": ["cli", "parser"], "cli": ["core"], "parser": ["core"], "core": []}
BILL = {
    "bomFormat": "CycloneDX",
    "specVersion": "1.5",
    "components": [
        {
            "bom-ref": name,
            "type": "library",
            "name": name,
            "version": "1.0",
            "licenses": [{"license": {"id": "ISC" if name == "parser" else "MIT"}}],
        }
        for name in NEEDS
    ],
    "dependencies": [{"ref": name, "dependsOn": needs} for name, needs in NEEDS.items()],
}


@cache
def runtime(which):
    files = TABLES if which == "tables" else {"bom.json": json.dumps(BILL)}
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).write_text(text)
        return ChatRuntime(load_facts(folder))


def asking(which):
    return CognitiveTurnPipeline(runtime(which).fork())
