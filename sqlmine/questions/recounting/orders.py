"""From rules to the user's own baskets: those that follow a rule, and those that miss it."""

import pandas as pd

from sqlmine.ground.arguments import several, whole
from sqlmine.ground.errors import InputError, OptionError
from sqlmine.ground.templates import identifier
from sqlmine.ground.workspace import Table, Workspace
from sqlmine.input import Lines
from sqlmine.mining.taxonomy import Taxonomy
from sqlmine.questions.keeping import keep
from sqlmine.store.stored import Stored

KEY_COMMENT = "The basket's key, or a part of it, as the source names it."


def find_rules(workspace: Workspace, model: Stored, given: object) -> Table:
    """The stored rules that have this id, or these ids."""
    if isinstance(given, pd.DataFrame) or (isinstance(given, pd.Series) and "rule_id" in given.index):
        given = given.get("rule_id")
    ids = {whole("rule_id", number, optional=False) for number in several(given)}
    if not ids:
        raise OptionError("Give the rule_id of at least one rule.")
    rules = workspace.table("questions/recounting/orders/rules", model=model, ids=list(ids))
    for missing in ids - {row[0] for row in workspace.rows("questions/choosing/rule_ids", rows=rules)}:
        raise OptionError(
            f"The model {model.name!r} stores no rule {missing}. Take a rule_id from its rules; one below "
            "the mined confidence needs a model with a lower min_confidence."
        )
    return rules


def orders(
    workspace: Workspace, model: Stored, rules: Table, lines: Lines, taxonomy: Taxonomy | None
) -> pd.DataFrame:
    members = workspace.table(
        "questions/recounting/orders/members", model=model, rules=rules, taxonomy=taxonomy
    )
    rows = workspace.table(
        "questions/recounting/orders/baskets",
        model=model,
        rules=rules,
        members=members,
        lines=lines,
        item_cast="" if lines.item_type == model.record["item_type"] else "::varchar",
    )
    for rule_id, *counts in workspace.rows("questions/recounting/orders/changed", rules=rules, orders=rows):
        raise InputError(
            "These are not the baskets that {!r} was mined from. Rule {} held in {:,} of {:,} baskets, and "
            "now holds in {:,} of {:,}. Pass the data that was mined as source, or mine again.".format(
                model.name, rule_id, *counts
            )
        )
    frame = workspace.frame("ground/all_of", rows=rows)
    _keep(workspace, model, rows)
    return frame


def _keep(workspace: Workspace, model: Stored, rows: Table) -> None:
    """The key's columns are the user's, so no template can give them a plain type or a comment."""
    keys = workspace.rows("questions/columns", rows=rows)[2 + model.segmented :]
    casts = {name: Stored(model.name, {"key_type": kind}).plain("key") for name, kind in keys}
    plain = workspace.subquery("questions/recounting/orders/plain", rows=rows, casts=casts)
    if keep(workspace, model, "keys_orders", plain, "questions/recounting/orders/rule_orders"):
        for name in casts:
            column = f"{model.view('rule_orders')}.{identifier(name)}"
            workspace.rows("store/comment", kind="column", name=column, comment=KEY_COMMENT)
