"""A study's report: fill a `Study`, then call `render(study, "markdown")` or `"html"`."""

from tribunal.study.report.facts import (
    Amendment,
    Cost,
    Hypothesis,
    Registration,
    Runs,
    Sitter,
    Study,
    Table,
)

__all__ = ["Amendment", "Cost", "Hypothesis", "Registration", "Runs", "Sitter", "Study", "Table"]
