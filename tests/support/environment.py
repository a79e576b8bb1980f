"""Keeping tests away from a real site, and finding the programs that some of them need."""

import os
import shutil

import pytest

SITE_VARIABLES = ("IVS_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "SECRET_KEY", "AWS_")


def clean_environment():
    unwanted = (*SITE_VARIABLES, "DJANGO_SETTINGS_MODULE")
    return {name: value for name, value in os.environ.items() if not name.startswith(unwanted)}


def require_program(*names, folders=()):
    """The path of the first of these programs. Without one the test skips, except in CI, where it fails."""
    path = os.pathsep.join([*map(str, folders), os.environ["PATH"]])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    return unavailable(f"{names[0]} is not installed")


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
