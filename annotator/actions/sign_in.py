"""Signing in by password, which is throttled, or by a provider's word."""

import math
from datetime import timedelta

from django.contrib.auth import authenticate
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from annotator.actions.audit import record
from annotator.errors import InputError
from annotator.models import Identity, Throttle, User
from annotator.site.oidc import Claims

FREE_ATTEMPTS = 5
# In minutes, after the last free attempt and each later one.
WAITS = (1, 2, 4, 8, 15)
MEMORY = timedelta(days=1)


def folded(name: str) -> str:
    """The same for every spelling that either database takes for one name."""
    return User.normalize_username(name.strip()).upper().casefold()


def check_password(name: str, password: str, browser: str = "") -> User | None:
    """Raises if the name must wait. A `browser` that has signed in before has its own count."""
    # Keyed, since people type passwords into the name field.
    key = salted_hmac("throttle", f"{browser}:{folded(name)}", algorithm="sha256").hexdigest()
    # Counted before the slow check, so that guesses sent at once cannot slip past.
    attempt = _count_attempt(key)
    user = authenticate(username=name, password=password)
    with transaction.atomic():
        if user:
            Throttle.objects.filter(key=key).delete()
            record("sign-in.password", user, None)
        else:
            owner = User.objects.filter(username__iexact=name).first()
            reason = "wrong password" if owner and owner.is_active else "no active account"
            record("sign-in.fail", owner, None, reason=reason, attempt=attempt)
    return user


@transaction.atomic
def _count_attempt(key: str) -> int:
    now = timezone.now()
    Throttle.objects.filter(next_at__lt=now - MEMORY).delete()
    throttle, _ = Throttle.objects.select_for_update().get_or_create({"next_at": now}, key=key)
    if throttle.attempts >= FREE_ATTEMPTS and throttle.next_at > now:
        minutes = math.ceil((throttle.next_at - now) / timedelta(minutes=1))
        raise InputError(
            f"Too many failed attempts. Try again in {minutes} minute{'s' * (minutes > 1)}, "
            "or ask your admin for a one-time link."
        )
    throttle.attempts += 1
    over = throttle.attempts - FREE_ATTEMPTS
    throttle.next_at = now + timedelta(minutes=WAITS[min(over, len(WAITS) - 1)] if over >= 0 else 0)
    throttle.save()
    return throttle.attempts


def admit(claims: Claims) -> User:
    """The active person who connected this identity. Names and addresses count for nothing."""
    owner = User.objects.filter(
        identities__issuer=claims.issuer, identities__subject=claims.subject
    ).first()
    if owner and owner.is_active:
        record("sign-in.sso", owner, None, identity=claims.label)
        return owner
    record("sign-in.fail", owner, None, reason="no active account", identity=claims.label)
    raise InputError(
        f"No active account here is connected to {claims.label}. Sign in with your password or "
        "a one-time link from your admin, and connect it on your account page."
    )


def record_provider_failure() -> None:
    record("sign-in.fail", None, None, reason="single sign-on did not succeed")


@transaction.atomic
def connect_identity(user: User, claims: Claims) -> None:
    identity, created = Identity.objects.get_or_create(
        {"user": user, "label": claims.label}, issuer=claims.issuer, subject=claims.subject
    )
    if identity.user_id != user.pk:
        raise InputError(f"{claims.label} is already connected to another account.")
    if created:
        record("identity.connect", user, None, identity=claims.label)


@transaction.atomic
def disconnect_identity(actor: User, identity: Identity) -> None:
    owner = identity.user
    identity.delete()
    if owner == actor and not owner.can_sign_in():
        raise InputError("Set a password first, or you could not sign in again.")
    record("identity.disconnect", actor, None, person=owner.username, identity=identity.label)
