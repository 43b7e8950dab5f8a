from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from grader.services import throttling


def too_many(request: HttpRequest) -> HttpResponse:
    response = render(request, "429.html", {"minutes": throttling.WINDOW_MINUTES}, status=429)
    response["Retry-After"] = throttling.WINDOW_MINUTES * 60
    return response
