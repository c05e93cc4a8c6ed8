"""Groups of atoms of which at most one is ever true, used as a finite-domain encoding uses them."""

from .task import Operator, Task


def apply_mutexes(task: Task, bug: str) -> None:
    for group in _candidates(task):
        if _several(task.initial & group) and bug != "mutex-ignores-initial-state":
            continue
        if not all(_balanced(operator, group, bug) for operator in task.operators):
            continue
        task.operators = [op for op in task.operators if not _several(op.precondition[0] & group)]
        if task.goal is not None and _several(task.goal[0] & group):
            task.goal = None
        # Giving a variable a value takes away whichever value it had.
        for operator in task.operators:
            operator.effects = [
                (condition, adds, deletes | group & ~adds if adds & group else deletes, cost)
                for condition, adds, deletes, cost in operator.effects
            ]


def _candidates(task: Task) -> list[int]:
    """The atoms of one predicate that differ in just one argument."""
    groups: dict[tuple, int] = {}
    for index, atom in enumerate(task.atoms):
        for position in range(1, len(atom)):
            key = (atom[:position], atom[position + 1 :])
            groups[key] = groups.get(key, 0) | 1 << index
    return [group for group in groups.values() if _several(group) and not group & task.derived]


def _balanced(operator: Operator, group: int, bug: str) -> bool:
    """Whether the operator adds at most one atom of the group, in exchange for a true one."""
    added = 0
    for condition, adds, deletes, _ in operator.effects:
        if not adds & group:
            continue
        added |= adds & group
        known_true = operator.precondition[0] | condition[0]
        if bug == "mutex-trusts-any-delete":
            known_true |= deletes
        if not (adds | deletes) & known_true & group:
            return False
    return not _several(added)


def _several(atoms: int) -> bool:
    return atoms & (atoms - 1) != 0
