"""Answers a bad request with its cause: as a page for people, as JSON for the script."""

from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from kabal.engine.errors import N_, KabalError, quoted
from kabal.service.coaching import MovedOnError
from kabal.service.seating import NoSuchGameError
from kabal.web.language import browser_language, explain
from kabal.web.pages import NoSuchPageError, visitor_options
from kabal.web.rendering import page_language, render
from kabal.web.visitor import UnknownPlayerError

_STATUSES: dict[type[KabalError], HTTPStatus] = {
    MovedOnError: HTTPStatus.CONFLICT,
    NoSuchGameError: HTTPStatus.NOT_FOUND,
    NoSuchPageError: HTTPStatus.NOT_FOUND,
    UnknownPlayerError: HTTPStatus.UNAUTHORIZED,
}


def handle_problems(app: FastAPI) -> None:
    """Teach the application to explain its refusals."""
    app.exception_handler(KabalError)(_refused)
    app.exception_handler(RequestValidationError)(_malformed)
    app.exception_handler(HTTPException)(_unrouted)


def _refused(request: Request, error: KabalError) -> Response:
    return _problem(request, error, _STATUSES.get(type(error), HTTPStatus.BAD_REQUEST))


def _malformed(request: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    cause = KabalError(
        N_("The request is malformed at {place}: {cause}"),
        place=".".join(quoted(str(part)) for part in first["loc"]),
        cause=first["msg"],
    )
    return _problem(request, cause, HTTPStatus.UNPROCESSABLE_ENTITY)


def _unrouted(request: Request, error: HTTPException) -> Response:
    if error.status_code == HTTPStatus.NOT_FOUND:
        return _refused(request, NoSuchPageError())
    return JSONResponse({"error": error.detail}, error.status_code, error.headers)


def _problem(request: Request, error: KabalError, status: HTTPStatus) -> Response:
    if request.url.path.startswith("/api/"):
        return JSONResponse({"error": explain(browser_language(request), error)}, status)
    options = visitor_options(request)
    message = explain(page_language(request, options), error)
    return render(request, "problem.html", options, status, message=message)
