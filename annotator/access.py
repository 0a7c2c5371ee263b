"""Who may do what. A view gets a docket, and anything in one, only through here."""

from enum import StrEnum

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404

from annotator.models import Comment, Docket, Membership, Query, Role, User
from annotator.models.dockets import row_of


class Can(StrEnum):
    READ = "read"
    LABEL = "label"
    CORRECT = "correct"
    EXPORT = "export"
    OUTLINE = "outline"
    ADMINISTER = "administer"


ABILITIES = {
    Role.ANALYST: {Can.READ, Can.LABEL, Can.CORRECT},
    Role.WRITER: {Can.READ, Can.CORRECT, Can.EXPORT},
    Role.SUPERVISOR: set(Can) - {Can.ADMINISTER},
    Role.ADMIN: set(Can),
}


def abilities(user: User, docket_id: int) -> set[Can]:
    held = Membership.objects.filter(Q(docket=docket_id) | Q(docket=None), user=user)
    return {can for role in held.values_list("role", flat=True) for can in ABILITIES[Role(role)]}


def require(user: User, docket_id: int, needed: Can) -> set[Can]:
    granted = abilities(user, docket_id)
    if not granted:
        # To an outsider, a docket that exists looks like one that does not.
        raise Http404
    if needed not in granted:
        raise PermissionDenied("Your role in this docket does not allow that.")
    return granted


def docket_for(user: User, public_id: str, needed: Can) -> tuple[Docket, set[Can]]:
    docket = Docket.objects.defer("proposal").filter(public_id=public_id).first()
    if docket is None:
        raise Http404
    return docket, require(user, docket.pk, needed)


def comment_in(docket: Docket, number: int) -> Comment:
    comments = docket.comment_set.select_related("body")
    if number == row_of(number) and (found := comments.filter(pk=docket.id_of(number)).first()):
        return found
    raise Http404


def query_for(user: User, pk: int) -> Query:
    query = Query.objects.select_related("codebook").filter(pk=pk, user=user).first()
    if query is None:
        raise Http404
    require(user, query.codebook.docket_id, Can.LABEL)
    return query


def dockets_for(user: User) -> QuerySet[Docket]:
    dockets = Docket.objects.defer("proposal").order_by("-created_at")
    if user.memberships.filter(docket=None).exists():
        return dockets
    return dockets.filter(memberships__user=user)


def is_site_admin(user: User) -> bool:
    return user.memberships.filter(docket=None, role=Role.ADMIN).exists()


def require_site_admin(user: User) -> None:
    if not is_site_admin(user):
        raise PermissionDenied("Only an admin of the whole installation can do that.")
