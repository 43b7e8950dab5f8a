"""Django and Celery settings, all fed by the environment. `docs/operating.md` lists the variables."""

import os
from pathlib import Path
from urllib.parse import unquote

import dj_database_url
import tzlocal
from django.core.management.utils import get_random_secret_key
from filelock import FileLock

from grader import addresses
from grader.errors import SetupError
from grader.resources import folders

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
HOME = folders.home()
HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
PORT_FILE = HOME / "port"  # Where the web server last listened.


def _stored_secret_key() -> str:
    file = HOME / "secret-key"
    with FileLock(HOME / "secret-key.lock"):
        if not file.exists() or not file.read_text():
            file.touch(mode=0o600)
            file.write_text(get_random_secret_key())
        return file.read_text()


def _last_port() -> str:
    port = PORT_FILE.read_text() if PORT_FILE.exists() else ""
    return port or "8000"


SECRET_KEY = os.environ.get("GRADER_SECRET_KEY") or _stored_secret_key()
DEBUG = False

# The address that people open, where it is not this computer.
PUBLIC_URL = os.environ.get("GRADER_URL", "").rstrip("/")
LOCAL_URL = f"http://127.0.0.1:{_last_port()}"
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    _public = addresses.split(
        PUBLIC_URL, "GRADER_URL must be a whole address, such as https://school.example"
    )
    ALLOWED_HOSTS.append(str(_public.hostname))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
BEHIND_PROXY = PUBLIC_URL.startswith("https:")
if BEHIND_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SESSION_COOKIE_SECURE = True
    CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = _public.netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    SECURE_HSTS_PRELOAD = True
# Browsers share cookies between all the ports of localhost.
SESSION_COOKIE_NAME = "grader_session"
CSRF_COOKIE_NAME = "grader_csrf"

INSTALLED_APPS = [
    "grader",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
]
MIDDLEWARE = [
    "grader.web.page_language.by_browser",
    "grader.web.proxy.explain_endless_redirect",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "grader.api.refusals.as_json",
    "grader.web.middleware.page_headers",
    "grader.web.lms.frames.allow",
    "grader.web.full_disk.explain",
    "grader.web.middleware.refuse_unusable",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "grader.web.page_language.by_account",
    "grader.web.middleware.LoginRequired",
    "django.contrib.messages.middleware.MessageMiddleware",
    "grader.web.lms.changes.follow",
    "grader.web.idempotency.act_once",
    "grader.web.notices.show",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "grader.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.l10n",
                "grader.web.template_library",
                "grader.web.download_tags",
                "grader.web.editor_tags",
                "grader.web.lms.tags",
                "grader.web.second_reader.tags",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "grader.web.full_disk.for_templates",
            ],
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True  # So there is no collecting step.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000  # The facet editor sends about ten for each facet.
DATA_UPLOAD_MAX_NUMBER_FILES = 200  # Photographs of pages. Each is an open file, and macOS allows 256.
DATA_UPLOAD_MAX_MEMORY_SIZE = 20_000_000  # Of a pasted table or an API request. Files have their own limit.

_mail_url = addresses.from_environment("GRADER_SMTP_URL")
SENDS_MAIL = bool(_mail_url)
if SENDS_MAIL:
    _ports = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
    _complaint = "GRADER_SMTP_URL must look like smtp+tls://user:password@host:587"
    _mail = addresses.split(_mail_url, _complaint)
    if _mail.scheme not in _ports:
        raise SetupError(_complaint)
    EMAIL_HOST = _mail.hostname
    EMAIL_PORT = _mail.port or _ports[_mail.scheme]
    EMAIL_TIMEOUT = 20
    EMAIL_HOST_USER = unquote(_mail.username or "")
    EMAIL_HOST_PASSWORD = unquote(_mail.password or "")
    EMAIL_USE_TLS = _mail.scheme == "smtp+tls"
    EMAIL_USE_SSL = _mail.scheme == "smtps"
    DEFAULT_FROM_EMAIL = os.environ.get("GRADER_MAIL_FROM") or f"grader@{ALLOWED_HOSTS[-1]}"

AUTH_USER_MODEL = "grader.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "login"
LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = "home"

LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("fr", "Français"),
    ("it", "Italiano"),
    ("nl", "Nederlands"),
    ("pt", "Português"),
]
FORMAT_MODULE_PATH = "grader.locale"
TIME_ZONE = tzlocal.get_localzone_name() or "UTC"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

_database_url = addresses.from_environment("DATABASE_URL")
if _database_url:
    try:
        _database = dj_database_url.parse(_database_url, conn_max_age=60, conn_health_checks=True)
    except ValueError:  # Its message may quote the password.
        raise SetupError("DATABASE_URL must look like postgres://user:password@host/name") from None
else:
    _database = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(HOME / "grader.sqlite3")}
if "sqlite" in _database["ENGINE"]:
    # Without IMMEDIATE, a transaction that reads and then writes fails instead of waiting its turn.
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON",
    }
else:  # By this name, `restore` sees who else is connected.
    _database["OPTIONS"] = {"application_name": "facet-grader", **_database.get("OPTIONS", {})}
DATABASES = {"default": _database}

# A task is stopped before its lease ends, and the lease ends before Redis would deliver it again.
_task_seconds = os.environ.get("GRADER_TASK_SECONDS") or "120"
if not _task_seconds.isdecimal() or int(_task_seconds) < 1:
    raise SetupError("GRADER_TASK_SECONDS must be a whole number from 1 up.")
TASK_SECONDS = int(_task_seconds)
LEASE_SECONDS = TASK_SECONDS * 1.25
CELERY_BROKER_URL = addresses.from_environment("CELERY_BROKER_URL") or "filesystem://"
EMBEDDED_BROKER = CELERY_BROKER_URL.startswith("filesystem:")
QUEUE_FOLDER = HOME / "queue"
if EMBEDDED_BROKER:
    CELERY_BROKER_TRANSPORT = "grader.services.queue.folder:Transport"
else:
    if CELERY_BROKER_URL.startswith(("redis:", "rediss:")):
        addresses.split(CELERY_BROKER_URL, "CELERY_BROKER_URL must look like redis://:password@host:6379/0")
    os.environ["CELERY_BROKER_URL"] = CELERY_BROKER_URL  # Celery prefers the variable to the setting.
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "visibility_timeout": TASK_SECONDS * 5,
        "socket_connect_timeout": 2,
        "max_retries": 0,  # An upload does not wait for a broker that is down.
    }
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_TIME_LIMIT = TASK_SECONDS
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_PROC_ALIVE_TIMEOUT = 300  # A process loads the engine as it starts.

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "()": "grader.logs.DiscreetFormatter",
            "fmt": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {"health": {"()": "grader.logs.SkipHealthChecks"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "authlib": {"level": "WARNING"},  # Below that, it logs the secrets of a sign-in.
        "django.request": {"level": "ERROR", "filters": ["health"]},
        "waitress.queue": {"level": "ERROR"},
        "kombu.connection": {"level": "ERROR"},
    },
}
