"""API tokens. Only their hashes are stored."""

from typing import Any

from drf_spectacular.contrib.knox_auth_token import KnoxTokenScheme
from knox.auth import TokenAuthentication
from knox.models import AuthToken
from rest_framework.exceptions import AuthenticationFailed

from ivsweb.accounts.models import User


def create_token(user: User) -> str:
    _, token = AuthToken.objects.create(user)
    return token


class BearerAuthentication(TokenAuthentication):
    def authenticate_credentials(self, token: bytes) -> Any:
        # Knox decodes and looks up whatever bytes it is sent.
        if not token.isalnum():
            raise AuthenticationFailed("Invalid token.")
        return super().authenticate_credentials(token)


class BearerScheme(KnoxTokenScheme):
    target_class = "ivsweb.accounts.tokens.BearerAuthentication"
    name = "token"
