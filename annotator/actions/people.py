"""Accounts, roles, tokens and links."""

import secrets
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from annotator.access import is_site_admin
from annotator.actions.audit import record
from annotator.errors import InputError
from annotator.models import Credential, Docket, Membership, Role, User
from annotator.selectors.people import site_admins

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
    if role != Role.ADMIN:
        _keep_an_admin(actor, user, docket)
    Membership.objects.update_or_create(user=user, docket=docket, defaults={"role": role})
    record("role.grant", actor, docket.pk if docket else None, person=user.username, role=role)
    return user, created


@transaction.atomic
def revoke_role(actor: User, membership: Membership) -> None:
    """Their labels stay, with their name."""
    _keep_an_admin(actor, membership.user, membership.docket)
    membership.delete()
    record("role.revoke", actor, membership.docket_id, person=membership.user.username)


def _keep_an_admin(actor: User | None, user: User, docket: Docket | None) -> None:
    """Called before a person loses any admin role that they have there."""
    if user == actor and not (docket and is_site_admin(user)):
        raise InputError("You cannot take away your own admin role. Ask another admin.")
    if docket is None:
        # Two admins who remove each other at once take turns, and the second is refused.
        roles = Membership.objects.filter(docket=None, role=Role.ADMIN)
        list(roles.select_for_update().order_by("pk"))
        if list(site_admins()) == [user]:
            raise InputError(f"{user} is the last admin of the installation. Add another first.")


@transaction.atomic
def set_active(actor: User | None, user: User, active: bool) -> None:
    """Roles and labels stay. Sessions, tokens and links end, and do not come back."""
    if not active:
        if user == actor:
            raise InputError("You cannot deactivate yourself. Ask another admin.")
        _keep_an_admin(actor, user, None)
    changing = User.objects.filter(pk=user.pk, is_active=not active)
    if changing.update(is_active=active, session_epoch=F("session_epoch") + 1):
        user.credentials.all().delete()
        action = "user.reactivate" if active else "user.deactivate"
        record(action, actor, None, person=user.username)
    user.refresh_from_db()


@transaction.atomic
def set_password(actor: User | None, user: User, password: str) -> None:
    user.set_password(password)
    # Only this column, so that a deactivation in the meantime stands.
    user.save(update_fields=["password"])
    record("password.set", actor, None, person=user.username)


@transaction.atomic
def issue_credential(actor: User | None, user: User, kind: Credential.Kind, name: str = "") -> str:
    """Returns the secret, which cannot be shown again. A new link voids the earlier ones."""
    if not user.is_active:
        raise InputError(f"{user} is deactivated. Reactivate the account first.")
    if kind == Credential.Kind.LINK:
        user.credentials.filter(kind=kind).delete()
    secret = secrets.token_hex(20)
    user.credentials.create(kind=kind, name=name, digest=Credential.digest_of(secret))
    record(f"{kind}.issue", actor, None, person=user.username)
    return secret


@transaction.atomic
def revoke_token(token: Credential, actor: User | None = None) -> None:
    """With no actor, its owner revokes it."""
    token.delete()
    owner = token.user
    record(f"{token.kind}.revoke", actor or owner, None, person=owner.username, name=token.name)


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
    record("sign-in.link", link.user, None)
    return link.user
