from drf_spectacular.authentication import TokenScheme
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed

from annotator.models import Credential, User


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        user = User.objects.filter(
            is_active=True,
            credentials__kind=Credential.Kind.TOKEN,
            credentials__digest=Credential.digest_of(key),
        ).first()
        if user is None:
            raise AuthenticationFailed("This token is unknown, or has been revoked.")
        return user, None


class Scheme(TokenScheme):  # type: ignore[no-untyped-call]
    target_class = "annotator.api.authentication.TokenAuthentication"
