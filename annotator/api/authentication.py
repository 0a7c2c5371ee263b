from django.db.models import QuerySet
from drf_spectacular.authentication import TokenScheme
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed

from annotator.models import Credential, User
from annotator.models.prepared import prepared


@prepared
def _owner(digest: str) -> QuerySet[User]:
    tokens = {"credentials__kind": Credential.Kind.TOKEN, "credentials__digest": digest}
    return User.objects.filter(is_active=True, **tokens)


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        for user in _owner(Credential.digest_of(key)):
            return user, None
        raise AuthenticationFailed("This token is unknown, or has been revoked.")


class Scheme(TokenScheme):  # type: ignore[no-untyped-call]
    target_class = "annotator.api.authentication.TokenAuthentication"
