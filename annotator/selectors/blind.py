"""What a person must not see yet, because their own answer is to be independent."""

from django.db.models import Q

from annotator.access import Can, abilities
from annotator.models import Codebook, Query, User
from annotator.models.dockets import row_of


def gives_second_opinions(granted: set[Can]) -> bool:
    """Whoever can export could look the first answer up, so only analysts are asked."""
    return Can.LABEL in granted and Can.EXPORT not in granted


def coded_twice(query: Query) -> bool:
    return query.double or query.purpose == Query.Purpose.SECOND


def hidden_from(viewer: User, codebook: Codebook) -> set[int]:
    # The first of two coders too: after an undo or a late answer, theirs is not the only one.
    owed = Q(user=viewer) & (Q(purpose__in=Query.REPEATS) | Q(double=True))
    if gives_second_opinions(abilities(viewer, codebook.docket_id)):
        owed |= Q(purpose=Query.Purpose.SECOND) & ~Q(barred=viewer)
    live = Query.objects.filter(owed, codebook=codebook, state__in=Query.LIVE)
    return {row_of(pk) for pk in live.values_list("wording_id", flat=True)}
