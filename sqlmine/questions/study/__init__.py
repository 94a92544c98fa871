"""How the algorithms work: side by side, level by level, and the FP-tree."""
