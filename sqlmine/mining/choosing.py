"""What `auto` does: choose an algorithm from how full the baskets are, and how alike."""

from sqlmine.mining.pairs import Lists
from sqlmine.mining.tree import Tree


def choose(tree: Tree, lists: Lists) -> str:
    """FP-Growth for baskets that are short or alike, and Apriori for those that are neither.

    A short basket has few bits in its mask, and baskets that are alike merge into few paths. Long baskets
    that differ give many paths with many bits, and there a bitmap, at one bit a basket, is far smaller.
    """
    length = 2 * lists.partners
    share_of_items = length * tree.roots.rows / max(tree.singles.open, 1)
    short = length <= 32 and share_of_items <= 0.05
    if short or share_of_items > 0.5:
        return "fpgrowth"
    [different] = tree.workspace.row("mining/pairs/different", baskets=lists.table)
    return "fpgrowth" if different < lists.table.rows / 4 else "apriori"
