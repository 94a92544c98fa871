"""mlxtend's names for frequent patterns, on sqlmine's SQL. Put `sqlmine.` before `mlxtend` in the import."""

from sqlmine.mlxtend.frequent_patterns import apriori, association_rules, fpgrowth, fpmax
from sqlmine.mlxtend.preprocessing import TransactionEncoder

__all__ = ["TransactionEncoder", "apriori", "association_rules", "fpgrowth", "fpmax"]
