"""Seeded logic-grid instances, and the same instances put to Ganak, clingo and CP-SAT.

A hint is (kind, a, b, number), and a value is (category, index). Each peer is told only of the
values that some hint names, and the rest are multiplied back in as factorials.
"""

import random
from collections import Counter
from itertools import combinations
from math import factorial, prod
from typing import NamedTuple

NAMES = "pqrstuvw"
KINDS = {"same": 6, "offset": 5, "next": 3, "before": 2, "at": 2, "not": 1}  # how often each comes
HOLDS = {
    "at": lambda x, y, k: x == k,
    "same": lambda x, y, k: x == y,
    "not": lambda x, y, k: x != y,
    "next": lambda x, y, k: abs(x - y) == 1,
    "before": lambda x, y, k: x < y,
    "offset": lambda x, y, k: y - x == k,
}
SENTENCES = {
    "at": "{a} is in position {k}.",
    "same": "{a} is {b}.",
    "not": "{a} is not {b}.",
    "next": "{a} is next to {b}.",
    "before": "{a} is somewhere left of {b}.",
    "offset": "{a} is {k} position{s} left of {b}.",
}


class Instance(NamedTuple):
    size: int
    categories: int
    hints: tuple

    @property
    def named(self):
        return sorted({value for _, a, b, _ in self.hints for value in (a, b)})

    @property
    def unnamed_orders(self):
        named = Counter(category for category, _ in self.named)
        return prod(factorial(self.size - named[c]) for c in range(self.categories))

    def text(self):
        lines = [f"{self.size} positions"]
        for c in range(self.categories):
            lines.append(f"{NAMES[c]}: " + ", ".join(name((c, i)) for i in range(self.size)))
        lines.append("")
        for number, (kind, a, b, k) in enumerate(self.hints, start=1):
            sentence = SENTENCES[kind].format(a=name(a), b=name(b), k=k, s="s" * (k != 1))
            lines.append(f"{number}. {sentence}")
        return "\n".join(lines)


def name(value):
    return f"{NAMES[value[0]]}{value[1] + 1}"


def true_hints(size, categories, seed):
    """An endless run of random hints, all true of one hidden world."""
    rng = random.Random(f"{size}x{categories}/{seed}")
    place = {
        (c, i): position
        for c in range(categories)
        for i, position in enumerate(rng.sample(range(1, size + 1), size))
    }
    values = sorted(place)
    while True:
        (kind,) = rng.choices(list(KINDS), KINDS.values())
        while True:
            a, b = rng.sample(values, 2)
            k = place[a] if kind == "at" else rng.randint(1, 4)
            if HOLDS[kind](place[a], place[b], k) and (kind != "not" or a[0] != b[0]):
                yield kind, a, a if kind == "at" else b, k
                break


def by_ganak(instance):
    import pyganak

    positions = range(1, instance.size + 1)
    at = {(v, p): i * instance.size + p for i, v in enumerate(instance.named) for p in positions}
    clauses = [[at[v, p] for p in positions] for v in instance.named]
    for v in instance.named:
        clauses += ([-at[v, p], -at[v, q]] for p, q in combinations(positions, 2))
    for v, w in combinations(instance.named, 2):
        clauses += ([-at[v, p], -at[w, p]] for p in positions if v[0] == w[0])
    for kind, a, b, k in instance.hints:
        holds = HOLDS[kind]
        for p in positions:
            if kind == "at":
                clauses += [[at[a, p]]] * (p == k)
            elif kind == "not":
                clauses.append([-at[a, p], -at[b, p]])
            else:
                clauses.append([-at[a, p], *(at[b, q] for q in positions if holds(p, q, k))])
                clauses.append([-at[b, p], *(at[a, q] for q in positions if holds(q, p, k))])
    counter = pyganak.Counter()
    counter.add_clauses(clauses)
    return counter.count() * instance.unnamed_orders


def by_clingo(instance):
    import clingo

    tests = {"same": "Y=X", "next": "|X-Y|=1", "before": "X<Y", "offset": "Y=X+{k}"}
    program = [
        f"place(1..{instance.size}).",
        *(f"value({NAMES[value[0]]},{name(value)})." for value in instance.named),
        "1 { at(V,P) : place(P) } 1 :- value(_,V).",
        ":- value(C,_), place(P), 2 { at(V,P) : value(C,V) }.",
    ]
    for kind, a, b, k in instance.hints:
        a, b = name(a), name(b)
        if kind == "at":
            program.append(f":- not at({a},{k}).")
        elif kind == "not":
            program.append(f":- at({a},X), at({b},X).")
        else:
            test = tests[kind].format(k=k)
            program.append(f":- at({a},X), not at({b},Y) : place(Y), {test}.")
            program.append(f":- at({b},Y), not at({a},X) : place(X), {test}.")
    control = clingo.Control(["--models=0"])
    control.add("\n".join(program))
    control.ground()
    control.solve()
    return int(control.statistics["summary"]["models"]["enumerated"]) * instance.unnamed_orders


def by_cp_sat(instance):
    """The count, by listing on one worker: for a unique puzzle, a solution and the proof."""
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    at = {value: model.new_int_var(1, instance.size, name(value)) for value in instance.named}
    for category in range(instance.categories):
        model.add_all_different([at[value] for value in at if value[0] == category])
    for kind, a, b, k in instance.hints:
        if kind == "next":
            model.add_linear_expression_in_domain(
                at[a] - at[b], cp_model.Domain.from_values([-1, 1])
            )
        else:
            model.add(HOLDS[kind](at[a], at[b], k))

    class Tally(cp_model.CpSolverSolutionCallback):
        found = 0

        def on_solution_callback(self):
            self.found += 1

    solver, tally = cp_model.CpSolver(), Tally()
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = True
    solver.solve(model, tally)
    return tally.found * instance.unnamed_orders
