"""A report's sections, in order."""

from tribunal.intake.output import Format
from tribunal.study.report import conduct, figures, seats
from tribunal.study.report.as_html import as_html
from tribunal.study.report.as_markdown import as_markdown
from tribunal.study.report.claims import claims
from tribunal.study.report.facts import Study
from tribunal.study.report.result import opening


def render(study: Study, format: Format) -> str:
    contrasts = claims(study)
    blocks = [
        *conduct.size(study),
        *seats.warning(study),
        *opening(study, contrasts),
        *figures.differences(study, contrasts),
        *figures.cost(study),
        *figures.arms(study),
        *figures.further(study),
        *conduct.failures(study),
        *conduct.registration(study),
        *seats.who_sat(study),
        *figures.every_test(study, contrasts),
        *conduct.limits(study),
    ]
    return (as_html if format == "html" else as_markdown)(study.title, blocks)
