"""Apps, security, accounts, the API and the site's own limits."""

from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit

from django.utils.csp import CSP

from benchmark_core.tables.limits import MAX_RESULTS_BYTES
from ivsweb.settings.environment import env, stored_secret_key

SECRET_KEY = env.str("SECRET_KEY", "") or stored_secret_key()
DEBUG = False

# The public address. Without one the site answers on loopback only.
SITE_URL = env.str("IVS_URL", "").rstrip("/")
_site = urlsplit(SITE_URL or "http://localhost")
ALLOWED_HOSTS = [_site.hostname, "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
DEFAULT_FROM_EMAIL = env.str("IVS_FROM_EMAIL", "") or f"IVS Bench <noreply@{_site.hostname}>"
if _site.scheme == "https":
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^api/v1/health/$"]  # container health checks bypass the proxy
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
ALLAUTH_TRUSTED_PROXY_COUNT = env.int("IVS_PROXY_COUNT", 0)

SECURE_CSP = {
    "default-src": [CSP.SELF],
    "style-src": [CSP.SELF, CSP.UNSAFE_INLINE],  # Plotly styles its figures inline
    "img-src": [CSP.SELF, "data:", "blob:"],  # and exports them through these
    "object-src": [CSP.NONE],
    "base-uri": [CSP.NONE],
    "form-action": [CSP.SELF],
    "frame-ancestors": [CSP.NONE],
}

# A trial site may carry only some of the suite's datasets. Only its first start reads this.
SUITE_DATASETS = env.list("IVS_DATASETS", default=[])

ENTRIES_PER_DAY = env.int("IVS_ENTRIES_PER_DAY", 100)
BLIND_ENTRIES_PER_DAY = env.int("IVS_BLIND_ENTRIES_PER_DAY", 3)
SHARED_DATASETS_PER_DAY = env.int("IVS_SHARED_DATASETS_PER_DAY", 10)
UPLOADS_PER_MINUTE = env.int("IVS_UPLOADS_PER_MINUTE", 60)
FORM_FIELDS_BYTES = 2**17  # what a request may carry beside its file
DATA_UPLOAD_MAX_MEMORY_SIZE = MAX_RESULTS_BYTES + FORM_FIELDS_BYTES
DATA_UPLOAD_MAX_NUMBER_FILES = 5

INSTALLED_APPS = [
    "ivsweb.operations",
    "ivsweb.leaderboard",
    "ivsweb.rounds",
    "ivsweb.sharing",
    "ivsweb.runs",
    "ivsweb.submissions",
    "ivsweb.datasets",
    "ivsweb.jobs",
    "ivsweb.accounts",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.forms",
    "ivsweb.storage.StaticFiles",
    "allauth",
    "allauth.account",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "knox",
    "rest_framework",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "ivsweb.errors.refuse_oversized_requests",
    "ivsweb.errors.explain_wrong_methods",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "ivsweb.urls"
CSRF_FAILURE_VIEW = "ivsweb.errors.stale_form"
FORM_RENDERER = "ivsweb.forms.Renderer"
TIME_ZONE = "UTC"
USE_I18N = False

# The wheel carries templates/ and static/ inside the package; a checkout has them beside it.
_package = Path(__file__).resolve().parents[1]
_assets = _package if (_package / "templates").is_dir() else _package.parent
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_assets / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [_assets / "static", ("plotly", str(files("plotly") / "package_data"))]
WHITENOISE_KEEP_ONLY_HASHED_FILES = True

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "accounts:account"
ACCOUNT_ADAPTER = "ivsweb.accounts.adapter.AccountAdapter"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[IVS Bench] "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*", "password2*"]
ACCOUNT_USERNAME_BLACKLIST = ["admin"]
ACCOUNT_USERNAME_VALIDATORS = "ivsweb.accounts.models.USERNAME_VALIDATORS"

REST_KNOX = {"TOKEN_TTL": None, "AUTH_HEADER_PREFIX": "Bearer"}
REST_FRAMEWORK = {
    "ALLOWED_VERSIONS": ["1"],  # or the schema's ?version= goes into a header, whatever it holds
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "ivsweb.accounts.tokens.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PAGINATION_CLASS": "ivsweb.api.Pages",
    "DEFAULT_PARSER_CLASSES": ["ivsweb.api.JSONParser", "rest_framework.parsers.MultiPartParser"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "ivsweb.schema.AutoSchema",
    "EXCEPTION_HANDLER": "ivsweb.api.explain_error",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "IVS Bench",
    "DESCRIPTION": "Datasets, submissions, reference runs and rankings. Reading needs no account.",
    "VERSION": "1",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_NAME_OVERRIDES": {
        "JobStatus": "ivsweb.jobs.models.Status",
        "EntryStatus": "ivsweb.submissions.serializers.STATUSES",
    },
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"validatorUrl": None, "syntaxHighlight": False},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "ivsweb.logs.Formatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Refused requests are not logged, since anyone can make them.
    "loggers": {"django.request": {"level": "ERROR"}, "django.security.csrf": {"level": "ERROR"}},
}
