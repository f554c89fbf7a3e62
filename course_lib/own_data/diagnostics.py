"""Plots and findings, on one page."""

from course_lib.own_data import plots
from course_lib.own_data.analysis import Analysis, require_analysis
from course_lib.own_data.findings import find
from course_lib.own_data.page import Page
from course_lib.own_data.regression import MANY_ROWS


def diagnose(analysis: Analysis) -> Page:
    """Diagnostic plots, and any pattern in them that is both clear and large."""
    require_analysis(analysis)
    analysis.announce("Checking the residuals")
    residuals = analysis.residuals
    findings = find(analysis, residuals)
    first_two = (
        "calibration, predicted probabilities for each outcome"
        if analysis.logistic
        else "residuals against predictions, a Q-Q plot"
    )
    page = Page(findings=findings).picture(
        plots.draw(analysis, residuals),
        f"Three plots: {first_two}, and Cook's distance against leverage. Findings follow.",
    )
    if analysis.logistic:
        page.say(f"The event is that {analysis.event_words}.")
    if analysis.logged:
        page.say("The plots and the checks are on the log scale, where the model was fitted.")
    if (rows := len(analysis.rows)) > plots.MOST_POINTS:
        searched = f" The search for patterns used a random {MANY_ROWS:,}." * (rows > MANY_ROWS)
        page.say(
            f"The dots are a sample of {plots.MOST_POINTS:,} of the {rows:,} rows, with the most "
            f"influential added on the right. The lines use every row.{searched}"
        )
    for heading, words, topic in findings:
        page.verdict(heading, words, caution=True, topic=topic)
    if not findings:
        page.verdict("Nothing stands out", "No pattern is both clear and large. Look for yourself.")
    return page.verdict(
        "Not checked",
        "Whether rows are linked in a way that no column records, whether they are typical, and "
        "whether a confounder is missing. Only you can know.",
        topic="causes",
    )
