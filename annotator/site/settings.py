"""Settings, all from the environment. docs/deployment.md lists the variables."""

import os
import secrets
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

DATA_DIR = Path(os.environ.get("DOCKETSIFT_DATA") or user_data_path("docketsift")).absolute()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)


def _stored_secret() -> str:
    path = DATA_DIR / "secret-key"
    with FileLock(DATA_DIR / "secret-key.lock"):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text()


SECRET_KEY = os.environ.get("DOCKETSIFT_SECRET_KEY") or _stored_secret()
REDIS_URL = os.environ.get("REDIS_URL", "")
# A job whose worker has been silent for this long is given to another.
SILENCE_SECONDS = float(os.environ.get("DOCKETSIFT_SILENCE_SECONDS") or 15)
# A folder with the sentence encoder, "off" for none, or empty for the model hub.
ENCODER = os.environ.get("DOCKETSIFT_ENCODER", "")
# Whether every comment's argument is analysed, or only those that someone opens.
ANALYSE_ALL = os.environ.get("DOCKETSIFT_ANALYSIS") != "opened"
# Where `docketsift models` keeps what it is given as a folder.
MODELS_DIR = DATA_DIR / "models"

PUBLIC_URL = os.environ.get("DOCKETSIFT_URL", "").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
HTTPS = PUBLIC_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if HTTPS else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = SECURE_SSL_REDIRECT = HTTPS
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc or None
# A health check comes over loopback, not through the proxy.
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
# Cookies ignore the port, so the defaults would clash with any other Django site on localhost.
SESSION_COOKIE_NAME = "docketsift_session"
CSRF_COOKIE_NAME = "docketsift_csrf"

OIDC_ISSUER = os.environ.get("DOCKETSIFT_OIDC_ISSUER", "")
OIDC_CLIENT_ID = os.environ.get("DOCKETSIFT_OIDC_CLIENT_ID", "")
OIDC_CLIENT_SECRET = os.environ.get("DOCKETSIFT_OIDC_CLIENT_SECRET", "")
OIDC_NAME = os.environ.get("DOCKETSIFT_OIDC_NAME") or "single sign-on"
if bool(OIDC_ISSUER) != bool(OIDC_CLIENT_ID):
    raise ImproperlyConfigured("Set both DOCKETSIFT_OIDC_ISSUER and DOCKETSIFT_OIDC_CLIENT_ID.")
_issuer = urlsplit(OIDC_ISSUER)
if OIDC_ISSUER and _issuer.scheme != "https" and _issuer.hostname not in ("localhost", "127.0.0.1"):
    raise ImproperlyConfigured("DOCKETSIFT_OIDC_ISSUER must start with https://.")

_database: dict[str, Any]
if os.environ.get("DATABASE_URL"):
    _database = dict(dj_database_url.config(conn_max_age=None, conn_health_checks=True))
else:
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "docketsift.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            # FULL, because an acknowledged answer must outlast a power cut.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "annotator",
    "frontend",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "rest_framework",
    "drf_spectacular",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "annotator.site.middleware.protect",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "annotator.site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["frontend.templatetags.display"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "annotator.site.oidc.context",
            ],
        },
    }
]
FORM_RENDERER = "frontend.forms.base.Renderer"
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0
DATA_UPLOAD_MAX_MEMORY_SIZE = 32 * 2**20
DATA_UPLOAD_MAX_NUMBER_FILES = 500

AUTH_USER_MODEL = "annotator.User"
AUTH_PASSWORD_VALIDATORS = [
    {
        "NAME": "django.contrib.auth.password_validation.MinimumLengthValidator",
        "OPTIONS": {"min_length": 12},
    },
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "dockets"

USE_I18N = False
# Comment periods close, and regulations.gov dates its records, in Eastern time.
TIME_ZONE = "America/New_York"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "annotator.api.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_PAGINATION_CLASS": "rest_framework.pagination.PageNumberPagination",
    # The schema describes the API, so OPTIONS need not.
    "DEFAULT_METADATA_CLASS": None,
    "PAGE_SIZE": 100,
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "annotator.api.base.handle_exception",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "docketsift",
    "VERSION": "1",
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_INCLUDE_SCHEMA": False,
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}, "waitress.queue": {"level": "ERROR"}},
}
