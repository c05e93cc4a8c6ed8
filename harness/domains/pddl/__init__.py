"""Tasks that are given as PDDL. Their rules are in `harness.pddl.semantics`."""
