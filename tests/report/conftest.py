import pytest

import sqlmine

SHOP = {"basket": "order_id", "item": "product"}


@pytest.fixture(scope="module")
def shop(order_lines):
    with sqlmine.connect() as db:
        yield db.mine(order_lines, **SHOP, min_support=0.005, min_confidence=0.2)


@pytest.fixture(scope="module")
def stores(order_lines):
    with sqlmine.connect() as db:
        yield db.mine(order_lines, **SHOP, min_support=0.02, min_confidence=0.3, by="store", value="amount")
