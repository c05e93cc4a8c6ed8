"""Passes that cut pieces out of the user's text, for a failure that vanishes if we rewrite it."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from harness.domains import PddlTask
from harness.model import Plan
from harness.pddl.forms import COMMENT, TOKEN, blank_comments, plain_newlines
from harness.pddl.scaling import edited
from harness.shrink.edits import Edit, Pass, in_chunks

Span = tuple[int, int]


def cut_actions(task: PddlTask, _: Sequence[Plan]) -> Iterator[Edit]:
    return _cuts(task, partial(_forms, lambda _, head: head in (":action", ":derived")))


def cut_conjuncts(task: PddlTask, _: Sequence[Plan]) -> Iterator[Edit]:
    return _cuts(task, partial(_forms, lambda parent, _: parent in ("and", "or")))


def cut_facts(task: PddlTask, _: Sequence[Plan]) -> Iterator[Edit]:
    return _cuts(task, partial(_forms, lambda parent, head: parent == ":init" and head != "="))


def cut_predicates(task: PddlTask, _: Sequence[Plan]) -> Iterator[Edit]:
    return _cuts(task, partial(_forms, lambda parent, _: parent == ":predicates"))


def cut_objects(task: PddlTask, _: Sequence[Plan]) -> Iterator[Edit]:
    """An object goes with its facts and its goals."""
    text = plain_newlines(task.problem_text)
    bare = blank_comments(text).lower()
    section = re.search(r"\(\s*:objects\b([^:]*)\)", bare)
    atoms = _forms(lambda parent, _: parent in (":init", "and"), text)

    def without(names: set[str]) -> PddlTask:
        assert section
        spans = [span for span in atoms if names.intersection(TOKEN.findall(bare, *span))]
        group = []
        for word in re.compile(r"-\s*\([^)]*\)|-\s*[^\s()]+|[^\s()]+").finditer(
            bare, *section.span(1)
        ):
            if word[0][0] != "-":
                group.append(word[0])
            if word[0] in names or (word[0][0] == "-" and names.issuperset(group)):
                spans.append(word.span())
            if word[0][0] == "-":
                group = []
        return PddlTask.from_text(task.domain_text, _cut(text, set(spans)))

    return in_chunks([entry.name for entry in task.problem.objects] if section else [], without)


def cut_comments(task: PddlTask, _: Sequence[Plan]) -> Iterator[Edit]:
    return _cuts(task, lambda text: [comment.span() for comment in COMMENT.finditer(text)])


PASSES: tuple[Pass, ...] = (
    cut_objects,
    cut_actions,
    cut_conjuncts,
    cut_facts,
    cut_predicates,
    cut_comments,
)


def _cuts(task: PddlTask, pieces: Callable[[str], list[Span]]) -> Iterator[Edit]:
    domain, problem = plain_newlines(task.domain_text), plain_newlines(task.problem_text)
    yield from in_chunks(
        pieces(problem), lambda gone: PddlTask.from_text(domain, _cut(problem, gone))
    )
    yield from in_chunks(
        pieces(domain), lambda gone: PddlTask.from_text(_cut(domain, gone), problem)
    )


def _forms(wanted: Callable[[str, str], bool], text: str) -> list[Span]:
    """The forms that are wanted, going by their parent's first word and their own."""
    found, opened = [], [(0, "")]
    for mark in re.finditer(r"\(\s*([^\s()?]*)|\)", blank_comments(text)):
        if mark[0] != ")":
            opened.append((mark.start(), mark[1].lower()))
            continue
        start, head = opened.pop()
        if wanted(opened[-1][1], head):
            found.append((start, mark.end()))
    return found


def _cut(text: str, spans: set[Span]) -> str:
    """A piece takes the space before it along, unless that ends a comment or parts two words."""
    edits, done = [], 0
    for start, end in sorted(spans):
        if start >= done:
            before = done + len(text[done:start].rstrip())
            ends_comment = ";" in text[text.rfind("\n", 0, before) + 1 : before]
            is_followed = not text[end : end + 1].isspace() and text[end : end + 1] != ")"
            edits.append((start if ends_comment or is_followed else before, end, ""))
            done = end
    return edited(text, edits)
