"""One recording's reports and scripts, and its figures as perf's own tools gave them."""

import csv

from support import DATA

PERF = DATA / "perf"
EVENTS = ["cpu-clock", "task-clock", "page-faults"]


def table(name):
    with (PERF / name).open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def truth(column, event="cpu-clock"):
    return {row["symbol"]: int(row[column]) for row in table("TRUTH.tsv") if row["event"] == event}


def libraries(event="cpu-clock"):
    return {row["symbol"]: row["dso"] for row in table("TRUTH.tsv") if row["event"] == event}


def true_edges(event="cpu-clock"):
    return {
        (row["caller"], row["callee"]): int(row["period_once_per_sample"])
        for row in table("TRUTH-edges.tsv")
        if row["event"] == event
    }


def nonzero(column):
    return {key: value for key, value in column.items() if value}
