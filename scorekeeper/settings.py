import os
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.utils.functional import SimpleLazyObject

from scorekeeper.database import choice
from scorekeeper.system import machine

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
IN_CHECKOUT = not (PACKAGE / "templates").is_dir()

DATA_FOLDER = machine.data_folder()
DEBUG = os.environ.get("SCOREKEEPER_DEBUG") == "1"
# Set by `serve --demo`, whose throwaway club anyone may write in.
DEMO = False
# Whether phones can reach the server. Set by `--lan` and by "Let phones join".
LAN = False
# Lazy, so that commands such as `score` leave no data folder behind.
SECRET_KEY = os.environ.get("SCOREKEEPER_SECRET_KEY") or SimpleLazyObject(
    lambda: machine.secret_key(DATA_FOLDER)
)

PUBLIC_URL = machine.public_url()
TRUSTED_PROXY = machine.trusted_proxy()
ALLOWED_HOSTS = machine.OwnHosts(filter(None, [*machine.LOOPBACK, urlsplit(PUBLIC_URL).hostname]))
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
# Browsers ignore this header over plain HTTP, and complain about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY: str | None = None
if PUBLIC_URL.startswith("https:"):
    # Unless some proxy is believed when it says "this came by HTTPS", every page would redirect for ever.
    TRUSTED_PROXY = TRUSTED_PROXY or "127.0.0.1"
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    # A month can be lived down, and is too short for browsers' permanent preload lists.
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin"

INSTALLED_APPS = [
    "scorekeeper",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "template_partials",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "scorekeeper.middleware.wait_for_restore",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "scorekeeper.middleware.check_request",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
    "scorekeeper.middleware.RefusalMiddleware",
]
ROOT_URLCONF = "scorekeeper.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [PACKAGE.parent / "templates"] if IN_CHECKOUT else [],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "scorekeeper.templatetags.scorekeeper",
                "scorekeeper.templatetags.sheets",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "scorekeeper.views.access.page_context",
            ],
        },
    }
]
FORM_RENDERER = "scorekeeper.forms.fields.Renderer"

DATABASES = {"default": choice.chosen(DATA_FOLDER)}
# For rendered rows and forms. A key holds all that its value depends on, so each server can have its own.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "TIMEOUT": 6 * 60 * 60,
        "OPTIONS": {"MAX_ENTRIES": 5000},
    },
    # Answers that several phones ask for within moments. They are large, and expired ones keep their room.
    "polls": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "polls",
        "TIMEOUT": 15,
        "OPTIONS": {"MAX_ENTRIES": 100},
    },
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_FOLDER / "static"
STATICFILES_DIRS = [PACKAGE.parent / "static"] if IN_CHECKOUT else []
STORAGES = {"staticfiles": {"BACKEND": "scorekeeper.system.static_files.Storage"}}
WHITENOISE_USE_FINDERS = True

AUTH_USER_MODEL = "scorekeeper.Organiser"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
# By name and address together, so that a guesser cannot lock the organiser out of their own laptop.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
# Long enough that nobody is signed out at the table between two meetups.
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
# Browsers share cookies between all the ports of a host, so Django's names could clash with another app's.
SESSION_COOKIE_NAME = "scorekeeper-session"
CSRF_COOKIE_NAME = "scorekeeper-csrf"
CSRF_FAILURE_VIEW = "scorekeeper.views.errors.stale_form"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ja", "日本語"), ("de", "Deutsch")]
LOCALE_PATHS = [PACKAGE / "locale", *sorted(PACKAGE.glob("scoring/games/locale/*"))]
LANGUAGE_COOKIE_NAME = "scorekeeper-language"
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
TIME_ZONE = machine.time_zone()

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"brief": {"()": "scorekeeper.system.faults.Brief"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "level": "ERROR", "filters": ["brief"]}},
    "loggers": {
        "axes": {"handlers": ["stderr"]},
        "django": {"handlers": ["stderr"]},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        "waitress": {"handlers": ["stderr"]},
    },
}
