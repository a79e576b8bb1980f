"""The site's own settings, in a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

from tests.support.environment import SITE_VARIABLES

for name in [name for name in os.environ if name.startswith(SITE_VARIABLES)]:
    del os.environ[name]
if url := os.environ.get("TEST_DATABASE_URL"):
    os.environ["DATABASE_URL"] = url
os.environ["IVS_DATA_DIR"] = tempfile.mkdtemp(prefix="ivsbench-tests-")
atexit.register(shutil.rmtree, os.environ["IVS_DATA_DIR"], ignore_errors=True)

from ivsweb.settings import *  # noqa: E402, F403

SUITE_DATASETS = ["AR1", "AR9_70", "Miller"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # the real one is slow on purpose
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}  # noqa: F405
STATIC_ROOT.mkdir()  # noqa: F405
