"""What `auto` does: choose an algorithm from how full the baskets are, and how alike."""

from sqlmine.mining.pairs import Lists
from sqlmine.mining.tree import Tree


def choose(tree: Tree, lists: Lists) -> str:
    """FP-Growth where masks do well, and Apriori elsewhere.

    Masks do well on baskets that are alike, which merge into few paths, and on short baskets with popular
    items, which are one AND from their paths. Elsewhere a bitmap, at one bit a basket, is less work.
    """
    length = 2 * lists.partners
    share_of_items = length * tree.roots.rows / max(tree.singles.open, 1)
    if share_of_items > 0.5:
        return "fpgrowth"
    if length <= 32 and share_of_items <= 0.05:
        [in_head] = tree.workspace.row("mining/pairs/head_share", singles=tree.singles)
        return "fpgrowth" if in_head > 1 / 3 else "apriori"
    [different] = tree.workspace.row("mining/pairs/different", baskets=lists.table)
    return "fpgrowth" if different < lists.table.rows / 4 else "apriori"
