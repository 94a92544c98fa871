"""What can be asked of a stored model.

The topics:

    choosing       Which itemsets and rules pass, and are they significant or redundant?
    recommending   What should be offered with a cart, and how well does that work?
    recounting     Do the rules hold elsewhere, what is bought instead, and in which orders?
    study          How do the algorithms compare, and what does the FP-tree look like?
    value          What is a rule worth?

What they share:

    naming         Finding the items and segments that a question names.
    matching       Finding the itemsets that each basket holds.
    keeping        Storing an answer as a view.
    files          Writing one to a file.
"""
