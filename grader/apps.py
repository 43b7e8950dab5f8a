from django.apps import AppConfig
from django.utils import translation as django_translation

from grader import translation


class GraderConfig(AppConfig):
    name = "grader"

    def ready(self) -> None:
        translation.use(django_translation)
