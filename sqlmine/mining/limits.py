"""Refusing a run whose answer is too large to use, with advice that is sure to fit."""

from math import comb, floor, log, log10

from sqlmine.ground.errors import LimitError
from sqlmine.ground.workspace import Workspace
from sqlmine.mining.baskets import Baskets
from sqlmine.mining.options import Options


class TooManyError(LimitError):
    """There are more itemsets or rules than the limit."""

    def __init__(self, things: str, at_least: int, limit: int) -> None:
        size = f"{at_least:,}" if at_least < 10**18 else f"10^{floor(log10(at_least))}"
        super().__init__(f"The answer has at least {size} {things}, and the limit is {limit:,}.")
        self.things = things

    def advised(self, advice: str) -> LimitError:
        return LimitError(f"{self} {advice} If you do want them all, raise max_{self.things}.")


def advice(workspace: Workspace, baskets: Baskets, segments: str, options: Options) -> str:
    """A max_length and a support under which even the worst case is within both limits."""
    count = baskets.segments.rows
    most_rules = options.max_rules if options.min_confidence is not None else float("inf")

    # An itemset of size k needs min_count baskets with k frequent items, and has under 2^k rules.
    lengths = workspace.rows("mining/lengths", baskets=baskets, segments=segments)
    widest = max(items for _, _, items, _ in lengths)
    itemsets = rules = length = 0
    while length < widest:
        size = length + 1
        in_baskets = sum(times * comb(held, size) / least for held, times, _, least in lengths)
        most = int(min(in_baskets, count * comb(widest, size)))
        itemsets, rules = itemsets + most, rules + most * (2**size - 2)
        if itemsets > options.max_itemsets or rules > most_rules:
            break
        length = size
    fitting = [f"max_length={length}"] if length else []

    # k frequent items make under 2^k itemsets and 3^k rules.
    room = floor(max(0, min(log(options.max_itemsets / count, 2), log(most_rules / count, 3))))
    [support] = workspace.row("mining/support_past", baskets=baskets, items=room)
    if support is not None and (above := _round_up(support)) <= 1:
        fitting.append(f"min_support={above:g}")
    sure = f"It is sure to fit with {' or with '.join(fitting)}; less may do. " if fitting else ""
    return f"{sure}A higher min_support, a max_length or top=1000 each make the answer smaller."


def _round_up(share: float) -> float:
    """The next number above that has two significant digits."""
    step = 10.0 ** (floor(log10(share)) - 1)
    return float(f"{(floor(share / step + 1e-9) + 1) * step:.2g}")
