"""A clearing, while one point is dragged and the rest stay."""

from copy import copy

from fourfold.core import Outcome, Search
from fourfold.squares.clearing.search import Survey, concluded, search_clearing, survey_of
from fourfold.squares.clearing.shapes import Clearing
from fourfold.squares.question import Question
from fourfold.squares.solve.clearing.dragging import Contest, Kept


class Drag:
    """The searches for questions that are `rest` with a point at `index`.

    Each can be cancelled, and called again later.
    """

    def __init__(self, rest: Question, index: int) -> None:
        self.index, self._contest = index, Kept(_search_contest(rest))

    def search(self, question: Question) -> Search[Outcome[Clearing]]:
        """As `search_clearing`, and as near the largest."""
        survey, contest = yield from self._contest.result()
        if contest:
            survey, place = copy(survey), question.given_points.xy[self.index]
            survey.question, survey.ruler = question, survey.ruler.with_point(place)
            if survey.settles(peak := (yield from contest.winner(survey.ruler))):
                return (yield from concluded(survey, peak))
        return (yield from search_clearing(question))


def _search_contest(rest: Question) -> Search[tuple[Survey, Contest | None]]:
    """There is none if the rest leave no room, or the whole globe."""
    survey = survey_of(rest)
    if survey.ruler.count and survey.settles(favorite := (yield from survey.search())):
        return survey, Contest(survey.ruler, survey.bar, survey.noise, favorite)
    return survey, None
