"""Looking back over a week, or any other period."""

from bot.domain.review.areas import Area
from bot.domain.review.span import Span
from bot.domain.review.summary import HISTORY, Aged, Review, review
from bot.domain.review.trend import Tally

__all__ = ["HISTORY", "Aged", "Area", "Review", "Span", "Tally", "review"]
