"""The installation's accounts."""

from django.db.models import Count, Prefetch, Q, QuerySet
from django.db.models.functions import Lower

from annotator.access import ABILITIES, Can
from annotator.models import Credential, Docket, Membership, Role, User


def site_admins() -> QuerySet[User]:
    return User.objects.filter(
        is_active=True, memberships__role=Role.ADMIN, memberships__docket=None
    ).order_by("pk")


def accounts(name: str = "") -> QuerySet[User]:
    """Those with this in their name, each with its roles, identities and count of `tokens`."""
    roles = Membership.objects.select_related("docket").defer("docket__proposal")
    tokens = Count("credentials", filter=Q(credentials__kind=Credential.Kind.TOKEN))
    return (
        User.objects.filter(username__icontains=name)
        .annotate(tokens=tokens)
        .prefetch_related(Prefetch("memberships", roles.order_by("pk")), "identities")
        .order_by("-is_active", Lower("username"))
    )


def writers_of(docket: Docket) -> QuerySet[User]:
    """Who can own a response."""
    roles = [role for role, granted in ABILITIES.items() if Can.WRITE in granted]
    members = Membership.objects.filter(Q(docket=docket) | Q(docket=None), role__in=roles)
    return User.objects.filter(pk__in=members.values("user"), is_active=True).order_by("username")
