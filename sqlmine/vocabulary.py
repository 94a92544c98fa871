"""The names that options take. Nothing is imported here, so that the command line starts at once."""

ALGORITHMS = ("auto", "apriori", "fpgrowth")
KINDS = ("all", "closed", "maximal")
LAYOUTS = ("long", "baskets", "onehot", "attributes")
MEASURES = (
    "support",
    "confidence",
    "lift",
    "leverage",
    "conviction",
    "zhangs_metric",
    "certainty",
    "all_confidence",
    "max_confidence",
    "kulczynski",
    "cosine",
    "jaccard",
    "imbalance_ratio",
)

DEFAULT_NAME = "basket"
DEFAULT_CONFIDENCE = 0.1
DEFAULT_TOP = 1000
MAX_ITEMSETS = 20_000_000
MAX_RULES = 30_000_000
