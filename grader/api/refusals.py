"""Refusals that come before any route of the API is reached are worded as the routes' own are."""

from django.http import HttpRequest, HttpResponse, JsonResponse

from grader.web.middleware import Handler

TOO_LARGE = "The request is too large. Send fewer answers at a time."
_DETAILS = {
    404: "The API has no such path. /api/v1/openapi.json lists its paths.",
    405: "This path does not take that method.",
    413: TOO_LARGE,
}


def as_json(respond: Handler) -> Handler:
    def reword(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        is_refusal = request.path.startswith("/api/") and response.status_code >= 400
        if is_refusal and "json" not in response.get("Content-Type", ""):
            detail = _DETAILS.get(response.status_code, f"{response.reason_phrase}.")
            response.content = JsonResponse({"detail": detail}).content
            response["Content-Type"] = "application/json"
            response["Content-Length"] = len(response.content)
        return response

    return reword
