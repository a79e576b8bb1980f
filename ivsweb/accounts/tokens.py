"""API tokens. Only their hashes are stored."""

from typing import Any

from drf_spectacular.contrib.knox_auth_token import KnoxTokenScheme
from knox.auth import TokenAuthentication
from knox.models import AuthToken
from rest_framework.exceptions import AuthenticationFailed

from benchmark_core.problems import InputError
from ivsweb.accounts.models import User

MAX_TOKENS = 50  # knox reads all of a user's tokens at every request


def create_token(user: User) -> str:
    if AuthToken.objects.filter(user=user).count() >= MAX_TOKENS:
        raise InputError(f"An account can hold {MAX_TOKENS} tokens. Revoke one first.")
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
