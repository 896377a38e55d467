"""A review's chart, and the same in words."""

from bot.adapters.slack.formatter import count, date_words
from bot.core.charts import BLUE, GREY, ORANGE, Chart, Series
from bot.core.updates import Period
from bot.features.review.rules import Review

TITLE = "How the work moved"


def chart(review: Review) -> Chart:
    """The bar chart of a review's trend."""
    steps = review.trend
    return Chart(
        TITLE,
        tuple(_label(step.days, "\n") for step in steps),
        (
            Series("Shipped", BLUE, tuple(step.shipped for step in steps)),
            Series("Carried over", GREY, tuple(step.carried for step in steps)),
            Series("Blockers", ORANGE, tuple(step.blockers for step in steps)),
        ),
        faded=sum(step.earlier for step in steps),
    )


def alt_text(review: Review) -> str:
    return f"Bar chart of the team's work. {'. '.join(described(review))}."


def described(review: Review) -> list[str]:
    """The chart's figures in words, one line for each group of bars."""
    return [
        f"{_label(step.days, ' ')}: {step.shipped} shipped, {step.carried} carried over, "
        + count(step.blockers, "blocker")
        for step in review.trend
    ]


def _label(days: Period, gap: str) -> str:
    """The days of a group of bars, without the year, for which there is no room."""
    first, last = (date_words(day, today=day) for day in (days.first, days.last))
    return first if first == last else f"{first}{gap}to {last}"
