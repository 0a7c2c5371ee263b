import hashlib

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

    objects = UserManager()

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="one_user_per_name")]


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
