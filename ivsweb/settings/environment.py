"""The environment, and the folder in which the site keeps what it stores."""

import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

import environ
import platformdirs

env = environ.Env()

DATA_DIR = Path(env.str("IVS_DATA_DIR", "") or platformdirs.user_data_dir("ivsbench")).expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)


def stored_secret_key() -> str:
    """The data folder's own key, generated on first use."""
    path = DATA_DIR / "secret_key"
    if not path.exists():
        # Linking a finished file into place lets processes that start together agree on one key.
        with NamedTemporaryFile("w", dir=DATA_DIR) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            path.hardlink_to(draft.name)
    return path.read_text()
