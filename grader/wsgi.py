import os

from django.core.wsgi import get_wsgi_application

from grader.commands import process_locks

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "grader.settings")

application = get_wsgi_application()
process_locks.announce("web")
