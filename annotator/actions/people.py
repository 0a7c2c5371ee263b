"""Accounts, roles and the ways to sign in."""

import secrets
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from annotator.actions.audit import record
from annotator.errors import InputError
from annotator.models import Credential, Docket, Membership, Role, User

LINK_LIFETIME = timedelta(days=7)


@transaction.atomic
def grant_role(
    actor: User | None, name: str, role: Role, docket: Docket | None
) -> tuple[User, bool]:
    """Returns the person, and whether the account is new. No docket means every docket."""
    user = User.objects.filter(username__iexact=User.normalize_username(name)).first()
    created = user is None
    if user is None:
        user = User(username=name)
        user.set_unusable_password()
        try:
            user.full_clean()
        except ValidationError as error:
            raise InputError(error.messages[0]) from error
        user.save()
    if docket and user == actor and role != Role.ADMIN:
        _keep_own_access(user)
    Membership.objects.update_or_create(user=user, docket=docket, defaults={"role": role})
    record("role.grant", actor, docket.pk if docket else None, person=user.username, role=role)
    return user, created


@transaction.atomic
def revoke_role(actor: User, membership: Membership) -> None:
    """Their labels stay, with their name."""
    if membership.user == actor:
        _keep_own_access(actor)
    membership.delete()
    record("role.revoke", actor, membership.docket_id, person=membership.user.username)


def _keep_own_access(user: User) -> None:
    if not user.memberships.filter(docket=None, role=Role.ADMIN).exists():
        raise InputError("You cannot take away your own admin role. Ask another admin.")


@transaction.atomic
def issue_credential(actor: User | None, user: User, kind: Credential.Kind, name: str = "") -> str:
    """Returns the secret, which cannot be shown again. A new link voids the earlier ones."""
    if kind == Credential.Kind.LINK:
        user.credentials.filter(kind=kind).delete()
    secret = secrets.token_hex(20)
    user.credentials.create(kind=kind, name=name, digest=Credential.digest_of(secret))
    record(f"{kind}.issue", actor, None, person=user.username)
    return secret


@transaction.atomic
def revoke_token(token: Credential) -> None:
    token.delete()
    record("token.revoke", token.user, None, name=token.name)


@transaction.atomic
def redeem_link(secret: str) -> User | None:
    link = Credential.objects.filter(
        kind=Credential.Kind.LINK,
        digest=Credential.digest_of(secret),
        created_at__gt=timezone.now() - LINK_LIFETIME,
        user__is_active=True,
    ).first()
    # Of two requests at once, only one deletes the row.
    if link is None or not link.delete()[0]:
        return None
    record("link.redeem", link.user, None)
    return link.user
