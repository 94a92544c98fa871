"""The same calls through sqlmine.mlxtend and mlxtend. The clock runs from a one-hot frame to the rules.

The `drop-in-size` jobs find the size below which mlxtend is quicker: it is where their ratio passes 1.
"""

from functools import partial
from importlib import import_module

import pandas as pd

from .. import peers
from ..inputs import CHESS, RETAIL, generated
from ..jobs import Contender, Job
from ..targets import Faster

TOY = pd.DataFrame({"a": [True, True, False], "b": [True, True, True], "c": [True, True, False]})


def onehot(path, min_count):
    baskets = peers.load(path, min_count=min_count)
    return pd.DataFrame(baskets.matrix.toarray(), columns=baskets.items.tolist(), copy=False)


def rules(module, frame, *, method, min_count, min_confidence):
    library = import_module(module)
    itemsets = getattr(library, method)(frame, (min_count - 0.5) / len(frame), use_colnames=True)
    threshold = min_confidence - peers.SLACK
    return library.association_rules(itemsets, len(frame), min_threshold=threshold), len(frame)


def job(name, input, method, min_count, min_confidence, times=None, **more):
    def contender(module):
        def warm_up(folder, min_count, **options):
            rules(module, TOY, min_count=1, **options)

        return Contender(
            partial(rules, module), peers.digest_shares, warm_up, partial(onehot, min_count=min_count)
        )

    contenders = {"sqlmine": contender("sqlmine.mlxtend"), "mlxtend": contender("mlxtend.frequent_patterns")}
    options = {"method": method, "min_count": min_count, "min_confidence": min_confidence}
    return Job(f"drop-in-{name}", input, contenders, [Faster(times)], options, **more)


def sized(baskets, method):
    """20 items at a support of 1%, where the answer is small whatever the number of baskets."""
    input = generated(f"plain-{baskets}", {"baskets": baskets})
    return job(f"size-{method}-{baskets}", input, method, baskets // 100, 0.2)


JOBS = [
    job("chess", CHESS, "fpgrowth", 2238, 0.9, times=5, rows=2_848_101, time_limit=120),
    job("retail", RETAIL, "fpgrowth", 9, 0.5, times=5, rows=2_822_025, time_limit=120),
    *(
        sized(baskets, method)
        for method in ("apriori", "fpgrowth")
        for baskets in (1000, 3000, 10_000, 30_000)
    ),
]
