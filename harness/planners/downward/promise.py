"""Which Fast Downward search strings are known to be optimal, and on which tasks."""

import re

from harness.model import OPTIMAL, SATISFICING, Guarantee, UnsupportedError

_BLIND = {"astar", "let", "blind", "const"}
_ADMISSIBLE = _BLIND | set(
    """
    max hmax lmcut hm cegar pdb cpdbs ipdb zopdbs merge_and_shrink operatorcounting
    landmark_cost_partitioning initial_state_potential all_states_potential
    sample_based_potentials diverse_potentials
    greedy manual_pattern manual_patterns systematic hillclimbing genetic combo cegar_pattern
    disjoint_cegar multiple_cegar random_pattern random_patterns
    landmarks goals original
    shrink_bisimulation shrink_fh shrink_random merge_sccs merge_stateless merge_precomputed linear
    score_based_filtering goal_relevance dfp total_order single_random sf_miasm exact
    lm_rhw lm_hm lm_exhaust lm_zg lm_merged
    lmcut_constraints state_equation_constraints pho_constraints
    null limited_pruning atom_centric_stubborn_sets stubborn_sets_simple stubborn_sets_ec
    no_transform
    """.split()  # noqa: SIM905
)


def _plugins(search: str) -> set[str]:
    return set(re.findall(r"(\w+)\s*\(", search.lower()))


def guarantee_of(search: str) -> Guarantee:
    plugins, packed = _plugins(search), "".join(search.lower().split())
    optimal = (
        "astar" in plugins
        and plugins <= _ADMISSIBLE
        and not re.search(r"cost_type=(?!normal)|const\((?!(value=)?0\))", packed)
        # `cost_type` may also be given by position.
        and not re.search(r"[,(](one|plusone)[,)]", packed)
    )
    return OPTIMAL if optimal else SATISFICING


def require_promise(search: str, axioms: bool, conditional_effects: bool) -> None:
    """Refuse tasks that Fast Downward accepts with this search, but without a promise."""
    plugins = _plugins(search)
    if axioms and not (plugins and plugins <= _BLIND):
        raise UnsupportedError("only blind search is known to be optimal on tasks with axioms")
    if conditional_effects and plugins & {"hm", "landmark_cost_partitioning"}:
        raise UnsupportedError(
            "this heuristic is not known to be admissible with conditional effects"
        )
