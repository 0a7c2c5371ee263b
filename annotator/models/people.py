import hashlib

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.db.models.functions import Lower


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username)


class User(AbstractBaseUser):
    """Deactivated, never deleted: judgements keep their author."""

    USERNAME_FIELD = "username"

    username = models.CharField(
        max_length=150, unique=True, validators=[UnicodeUsernameValidator()]
    )
    is_active = models.BooleanField(default=True)
    # Raising it ends every session.
    session_epoch = models.PositiveIntegerField(default=0)

    objects = UserManager()

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="one_user_per_name")]

    def get_session_auth_hash(self) -> str:
        return f"{super().get_session_auth_hash()}:{self.session_epoch}"

    def can_sign_in(self) -> bool:
        """Without a one-time link."""
        identities = self.identities.filter(issuer=settings.OIDC_ISSUER)
        return self.has_usable_password() or identities.exists()


class Role(models.TextChoices):
    ANALYST = "analyst"
    SUPERVISOR = "supervisor"
    WRITER = "writer"
    ADMIN = "admin"


class Membership(models.Model):
    """A role in one docket or, with no docket, in all of them."""

    user = models.ForeignKey(User, models.PROTECT, related_name="memberships")
    docket = models.ForeignKey("Docket", models.CASCADE, null=True, related_name="memberships")
    role = models.CharField(max_length=12, choices=Role)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "docket"], name="one_role_per_docket"),
            models.UniqueConstraint(
                fields=["user"], condition=models.Q(docket=None), name="one_role_everywhere"
            ),
        ]


class Credential(models.Model):
    """An API token or a one-time sign-in link. Only its hash is stored."""

    class Kind(models.TextChoices):
        TOKEN = "token"
        LINK = "link"

    user = models.ForeignKey(User, models.PROTECT, related_name="credentials")
    kind = models.CharField(max_length=8, choices=Kind)
    name = models.CharField(max_length=100, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    @staticmethod
    def digest_of(secret: str) -> str:
        return hashlib.sha256(secret.encode()).hexdigest()


class Identity(models.Model):
    """Who a person is at a single sign-on provider."""

    user = models.ForeignKey(User, models.PROTECT, related_name="identities")
    issuer = models.CharField(max_length=255)
    subject = models.CharField(max_length=255)
    # Only shown, never matched.
    label = models.CharField(max_length=255)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["issuer", "subject"], name="one_user_per_identity")
        ]


class Throttle(models.Model):
    """The passwords tried for a name since its last sign-in, whether or not anyone has the name."""

    key = models.CharField(max_length=64, primary_key=True)
    attempts = models.PositiveIntegerField(default=0)
    next_at = models.DateTimeField(db_index=True)
