"""Layers 1 and 2: what a command would do, where that lands, and which rules it meets.

Nothing is ever run. `walk` follows the syntax tree as a shell would, over values that may be
partly unknown (`marks`). `invoke` looks each program up in the tables under `programs/`, which
say what its options and operands are for. Code under `special/` takes over where a table cannot
say enough, and `guessing` where nothing is known. Each effect lands in a place (`places`), and
`effects` names the rule for that pair. The gravest rule decides.
"""
