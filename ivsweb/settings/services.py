"""The database, the broker, file storage and email: embedded by default, external when named."""

import socket
from typing import Any

from ivsweb.settings.environment import DATA_DIR, env

_database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "site.sqlite3"}
if env.str("DATABASE_URL", ""):
    _database = env.db("DATABASE_URL")
if _database["ENGINE"].endswith("sqlite3"):
    # A transaction that starts as a reader cannot wait for the write lock, so each takes it at once.
    _options = {"transaction_mode": "IMMEDIATE", "timeout": 60, "init_command": "PRAGMA journal_mode=WAL"}
else:
    # Notice within a minute that the server's host has vanished, and not after the system's two hours.
    _options = {"connect_timeout": 5, "keepalives_idle": 30, "keepalives_interval": 10, "keepalives_count": 3}
_database["OPTIONS"] = _options | _database.get("OPTIONS", {})
DATABASES = {"default": _database | {"CONN_MAX_AGE": 300, "CONN_HEALTH_CHECKS": True}}

WEB_PROCESSES = env.int("IVS_WEB_PROCESSES", 2)  # each of their threads keeps a database connection

# Holds the sign-in rate limits, which must not depend on Redis being up.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}

EMBEDDED_BROKER = None if env.str("REDIS_URL", "") else DATA_DIR / "broker.sqlite3"
if EMBEDDED_BROKER:
    CELERY_BROKER_URL = "sqlite://embedded"  # only a label: the transport knows its file
    CELERY_BROKER_TRANSPORT = "ivsweb.jobs.embedded:Transport"
    CELERY_WORKER_PREFETCH_MULTIPLIER = 0  # with a limit, this transport stalls for seconds between tasks
else:
    CELERY_BROKER_URL = env.str("REDIS_URL")
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        # A request must not wait for a broker that is down: the sweeper sends the message later.
        "max_retries": 0,
        "socket_connect_timeout": 1,
        "socket_timeout": 5,
        # An idle worker only listens, so it would wait for ever on a broker whose host has vanished.
        "socket_keepalive": True,
        "socket_keepalive_options": {
            getattr(socket, name): 10 for name in ("TCP_KEEPIDLE", "TCP_KEEPINTVL") if hasattr(socket, name)
        },
    }
    CELERY_WORKER_DISABLE_PREFETCH = True  # a busy worker leaves wake-ups to idle ones
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True  # spares ours, and a warning
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_PROC_ALIVE_TIMEOUT = 60

JOB_LEASE_SECONDS = env.float("IVS_LEASE_SECONDS", 30)
JOB_PULSE_SECONDS = JOB_LEASE_SECONDS / 6  # between renewals, heartbeats and sweeps
JOB_MAX_ATTEMPTS = 3
# A task starts no job after its shift, so that a worker can stop gently and the time limit bounds one job.
JOB_SHIFT_SECONDS = JOB_LEASE_SECONDS / 3
CELERY_TASK_TIME_LIMIT = JOB_SHIFT_SECONDS + env.int("IVS_JOB_TIME_LIMIT", 3600)

_files: dict[str, Any] = {"BACKEND": "ivsweb.storage.WholeFileStorage"}
if env.str("IVS_S3_BUCKET", ""):
    _files = {
        "BACKEND": "ivsweb.object_storage.ObjectStorage",
        "OPTIONS": {
            "bucket_name": env.str("IVS_S3_BUCKET"),
            "endpoint_url": env.str("IVS_S3_ENDPOINT", "") or None,
        },
    }
STORAGES = {
    "default": _files,
    "staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"},
}
MEDIA_ROOT = DATA_DIR / "files"
STATIC_ROOT = DATA_DIR / "static"

# Without a mail server, messages go to files: printing them would put reset links in the log.
_mailer: dict[str, Any] = {
    "BACKEND": "django.core.mail.backends.filebased.EmailBackend",
    "OPTIONS": {"file_path": DATA_DIR / "mail"},
}
if env.str("EMAIL_URL", ""):
    _smtp = env.email("EMAIL_URL")
    _mailer = {
        "BACKEND": "django.core.mail.backends.smtp.EmailBackend",
        "OPTIONS": {
            "host": _smtp["EMAIL_HOST"],
            "port": _smtp["EMAIL_PORT"],
            "username": _smtp["EMAIL_HOST_USER"],
            "password": _smtp["EMAIL_HOST_PASSWORD"],
            "use_tls": _smtp.get("EMAIL_USE_TLS"),
            "use_ssl": _smtp.get("EMAIL_USE_SSL"),
            "timeout": 10,
        },
    }
MAILERS = {"default": _mailer}
