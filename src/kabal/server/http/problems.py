"""Answers a bad request with its cause: as a page for people, as JSON for the script."""

import logging
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from sqlalchemy.exc import SQLAlchemyError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from kabal.app.coaching import MovedOnError
from kabal.app.options import Options
from kabal.app.reading import ShapeError
from kabal.app.searches import CoachError
from kabal.app.table import NoSuchGameError
from kabal.engine.errors import N_, KabalError, quoted
from kabal.locale.translations import explain
from kabal.page.addresses import NoSuchPageError
from kabal.server.http.gate import PRIVATE_HEADERS, too_large
from kabal.server.http.language import browser_language, page_language, render
from kabal.server.http.visitor import UnknownPlayerError
from kabal.server.invitations import SpentLinkError
from kabal.server.limits import LimitError
from kabal.server.merging import PartlyMergedError
from kabal.server.routes.pages import visitor_options
from kabal.server.store.trouble import trouble_of

logger = logging.getLogger(__name__)

_STATUSES: dict[type[KabalError], HTTPStatus] = {
    CoachError: HTTPStatus.SERVICE_UNAVAILABLE,
    LimitError: HTTPStatus.TOO_MANY_REQUESTS,
    MovedOnError: HTTPStatus.CONFLICT,
    NoSuchGameError: HTTPStatus.NOT_FOUND,
    NoSuchPageError: HTTPStatus.NOT_FOUND,
    PartlyMergedError: HTTPStatus.SERVICE_UNAVAILABLE,
    SpentLinkError: HTTPStatus.GONE,
    UnknownPlayerError: HTTPStatus.UNAUTHORIZED,
}


def handle_problems(app: FastAPI) -> None:
    """Teach the application to explain its refusals."""
    app.exception_handler(KabalError)(_refused)
    app.exception_handler(ShapeError)(_misshapen)
    app.exception_handler(RequestValidationError)(_malformed)
    app.exception_handler(HTTPException)(_unrouted)
    app.exception_handler(ClientDisconnect)(_abandoned)
    app.exception_handler(SQLAlchemyError)(_database_trouble)
    app.exception_handler(Exception)(_broken)


def _refused(request: Request, error: KabalError) -> Response:
    response = _problem(request, error, _STATUSES.get(type(error), HTTPStatus.BAD_REQUEST))
    if isinstance(error, LimitError):
        logger.warning("Refused %r: %s", request.url.path, error)
        response.headers["Retry-After"] = str(error.minutes * 60)
    return response


def _malformed(request: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    if isinstance(cause := first.get("ctx", {}).get("error"), ShapeError):
        return _misshapen(request, cause)
    place = ".".join(quoted(str(part)) for part in first["loc"])
    return _unreadable(request, place, quoted(first["msg"], 200))


def _misshapen(request: Request, error: ShapeError) -> Response:
    return _unreadable(request, error.under("body").place, error)


def _unreadable(request: Request, place: str, cause: object) -> Response:
    error = KabalError(N_("The request is malformed at {place}: {cause}"), place=place, cause=cause)
    return _problem(request, error, HTTPStatus.UNPROCESSABLE_ENTITY)


def _unrouted(request: Request, error: HTTPException) -> Response:
    if error.status_code == HTTPStatus.NOT_FOUND:
        return _refused(request, NoSuchPageError())
    if error.status_code == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
        return _problem(request, too_large(request.url.path), HTTPStatus(error.status_code))
    return JSONResponse({"error": error.detail}, error.status_code, error.headers)


def _abandoned(_request: Request, _error: ClientDisconnect) -> Response:
    return Response(status_code=HTTPStatus.BAD_REQUEST)


def _database_trouble(request: Request, error: SQLAlchemyError) -> Response:
    logger.error("The database failed %r: %s", request.url.path, getattr(error, "orig", error))
    return _problem(request, trouble_of(error), HTTPStatus.SERVICE_UNAVAILABLE)


def _broken(request: Request, _error: Exception) -> Response:
    """Starlette raises the error again afterwards, which puts it in the log."""
    error = KabalError(N_("Something went wrong on the server."))
    response = _problem(request, error, HTTPStatus.INTERNAL_SERVER_ERROR)
    # This handler runs outside the gate.
    response.raw_headers += PRIVATE_HEADERS
    return response


def _problem(request: Request, error: KabalError, status: HTTPStatus) -> Response:
    if request.url.path.startswith(("/api/", "/health")):
        return JSONResponse({"error": explain(browser_language(request), error)}, status)
    try:
        options = visitor_options(request) if status < 500 else Options()
    except SQLAlchemyError:
        options = Options()
    message = explain(page_language(request, options), error)
    return render(request, "problem.html", options, status, message=message)
