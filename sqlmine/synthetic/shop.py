"""A year of orders at a made-up grocery, from `products.csv` and `habits.toml`."""

import tomllib
from importlib.resources import files
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import RandomState

from sqlmine.synthetic.draw import loose_lines


class Shop:
    def __init__(self, orders: int, mean_size: float) -> None:
        with (files(__package__) / "products.csv").open("rb") as file:
            self.products = pd.read_csv(file, index_col="product")
        self.habits = tomllib.loads((files(__package__) / "habits.toml").read_text(encoding="utf-8"))
        self.days = pd.date_range(f"{self.habits['year']}-01-01", f"{self.habits['year']}-12-31")
        self.stores = pd.Series(self.habits["stores"])
        self.orders = orders
        self.mean_size = mean_size

    def lines(self, order_ids: np.ndarray, random: RandomState) -> pd.DataFrame:
        """The lines of these orders. Orders are spread evenly over the year, in the order of their ids."""
        dates = self.days[(order_ids - 1) * len(self.days) // self.orders]
        stores = self.stores.index[random.choice(len(self.stores), len(order_ids), p=self.stores.to_numpy())]
        order, product = np.nonzero(self._bought(dates, stores, random))
        sold = self.products.iloc[product]
        quantity = random.geometric(0.7, len(order))
        quantity[random.random_sample(len(order)) < self.habits["returns"]] *= -1
        return pd.DataFrame(
            {
                "order_id": order_ids[order],
                "order_date": dates[order],
                "store": stores[order],
                "product": sold.index,
                "category": sold["category"].array,
                "department": sold["department"].array,
                "quantity": quantity,
                "amount": (quantity * sold["price"].to_numpy()).round(2),
            }
        )

    def _bought(self, dates: pd.DatetimeIndex, stores: pd.Index, random: RandomState) -> np.ndarray:
        """Whether each order (a row) holds each product (a column)."""
        orders, products = len(dates), len(self.products)
        bought = np.zeros((orders, products), bool)
        for bundle in self.habits["bundles"]:
            columns = self._columns(bundle["products"])
            wanted = random.random_sample(orders) < _shares(bundle, dates, stores)
            taken = random.random_sample((orders, len(columns))) < self.habits["follow_through"]
            bought[:, columns] |= wanted[:, None] & taken

        loose = max(1, self.mean_size - bought.sum() / orders)
        bought.flat[loose_lines(random, orders, loose, self.products["popularity"].to_numpy())] = True

        for pair in map(self._columns, self.habits["substitutes"]):
            torn = bought[:, pair].all(axis=1) & (random.random_sample(orders) < self.habits["put_back"])
            bought[torn, random.choice(pair, torn.sum())] = False
        return bought

    def _columns(self, products: list[str]) -> np.ndarray:
        return np.array([self.products.index.get_loc(product) for product in products])


def _shares(bundle: dict[str, Any], dates: pd.DatetimeIndex, stores: pd.Index) -> np.ndarray:
    """The chance that each order sets out to buy the bundle."""
    at_peak = stores.isin(bundle.get("stores", [])) | dates.month.isin(bundle.get("months", []))
    return np.where(at_peak, float(bundle.get("peak", 0)), float(bundle["share"]))
