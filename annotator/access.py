"""Who may do what. A view gets a docket, and anything in one, only through here."""

from enum import StrEnum

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404

from annotator.models import Codebook, Comment, Docket, Membership, Query, Role, User
from annotator.models.dockets import row_of
from annotator.models.prepared import prepared


class Can(StrEnum):
    READ = "read"
    LABEL = "label"
    CORRECT = "correct"
    WRITE = "write"
    EXPORT = "export"
    SUPERVISE = "supervise"
    ADMINISTER = "administer"


ABILITIES = {
    Role.ANALYST: {Can.READ, Can.LABEL, Can.CORRECT},
    Role.WRITER: {Can.READ, Can.CORRECT, Can.WRITE, Can.EXPORT},
    Role.SUPERVISOR: set(Can) - {Can.ADMINISTER},
    Role.ADMIN: set(Can),
}


@prepared
def _roles(user: int, docket: int) -> QuerySet[Membership, tuple[str]]:
    return Membership.objects.filter(Q(docket=docket) | Q(docket=None), user=user).values_list(
        "role"
    )


@prepared
def _docket(public_id: str) -> QuerySet[Docket]:
    return Docket.objects.defer("proposal").filter(public_id=public_id)


@prepared
def _query(pk: int, user: int) -> QuerySet[Query]:
    return Query.objects.filter(pk=pk, user=user)


@prepared
def _codebook(pk: int) -> QuerySet[Codebook]:
    return Codebook.objects.filter(pk=pk, docket__deleted_at=None)


def abilities(user: User, docket_id: int) -> set[Can]:
    return {can for [role] in _roles(user.pk, docket_id) for can in ABILITIES[Role(role)]}


def require(user: User, docket_id: int, needed: Can) -> set[Can]:
    granted = abilities(user, docket_id)
    if not granted:
        # To an outsider, a docket that exists looks like one that does not.
        raise Http404
    if needed not in granted:
        raise PermissionDenied("Your role in this docket does not allow that.")
    return granted


def docket_for(user: User, public_id: str, needed: Can) -> tuple[Docket, set[Can]]:
    for docket in _docket(public_id):
        return docket, require(user, docket.pk, needed)
    raise Http404


def comment_in(docket: Docket, number: int) -> Comment:
    comments = docket.comment_set.select_related("body")
    if number == row_of(number) and (found := comments.filter(pk=docket.id_of(number)).first()):
        return found
    raise Http404


def query_for(user: User, pk: int) -> Query:
    for query in _query(pk, user.pk) if pk < 2**63 else []:
        for codebook in _codebook(query.codebook_id):
            require(user, codebook.docket_id, Can.LABEL)
            query.codebook = codebook
            return query
    raise Http404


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
