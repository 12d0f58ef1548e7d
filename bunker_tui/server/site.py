"""The host's addresses, and the checks and headers that all of them share."""

import logging
from collections.abc import Awaitable, Callable
from html import escape
from importlib.resources import files
from importlib.util import find_spec

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from bunker_tui.server.browser import BrowserScreens
from bunker_tui.server.wire import SOCKET

SEAT_PATH = "/seat/"

_HEADERS = {
    # The terminal in the page makes its own styles, and nothing else may be inline.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline';"
    " img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
    "Server": "bunker",
}
_OF_THE_PAGE = "bunker_tui.server.page"
_STATIC = {
    "page.css": (_OF_THE_PAGE, "page.css", "text/css"),
    "page.js": (_OF_THE_PAGE, "page.js", "text/javascript"),
    "xterm.css": ("textual_serve", "static/css/xterm.css", "text/css"),
    "textual.js": ("textual_serve", "static/js/textual.js", "text/javascript"),
    "mono.ttf": ("textual_serve", "static/fonts/RobotoMono-VariableFont_wght.ttf", "font/ttf"),
}
NO_BROWSER = (
    "Browsers can't join, since the host lacks the game's `web` extra:"
    " pip install 'bunker-tui[web]'. `bunker join LINK` works without it."
)


def serves_browsers() -> bool:
    return find_spec("textual_serve") is not None


def make_site(
    title: str,
    seat_of: Callable[[web.Request, bool], str],
    join: Handler,
    local_link: Callable[[str], Awaitable[str]],
) -> tuple[web.Application, BrowserScreens]:
    screens = BrowserScreens()

    async def page(request: web.Request) -> web.Response:
        seat_of(request, False)
        if not serves_browsers():
            raise web.HTTPNotImplemented(text=NO_BROWSER)
        html = (files(_OF_THE_PAGE) / "page.html").read_text(encoding="utf-8")
        return web.Response(text=html.replace("{title}", escape(title)), content_type="text/html")

    async def screen(request: web.Request) -> web.StreamResponse:
        seat = seat_of(request, True)
        return await screens.serve(request, seat, await local_link(request.match_info["secret"]))

    site = web.Application(middlewares=[_same_origin], logger=_faults_only())
    site.on_response_prepare.append(_add_headers)
    site.router.add_get(f"{SEAT_PATH}{{secret}}", page)
    site.router.add_get(f"{SEAT_PATH}{{secret}}/{SOCKET}", join)
    if serves_browsers():
        site.router.add_get(f"{SEAT_PATH}{{secret}}/screen", screen)
        site.router.add_get("/static/{name}", _static)
    return site, screens


def _faults_only() -> logging.Logger:
    """A malformed request is answered with an error, and is nothing for the host to read about."""
    logger = logging.Logger(__name__, logging.ERROR)
    logger.addFilter(
        lambda it: not (it.exc_info and isinstance(it.exc_info[1], HttpProcessingError))
    )
    return logger


@web.middleware
async def _same_origin(request: web.Request, handler: Handler) -> web.StreamResponse:
    """A browser names the page that a request comes from. A program names none."""
    origin = request.headers.get("Origin")
    if origin is not None and origin.partition("://")[2].lower() != request.host.lower():
        raise web.HTTPForbidden(text="Only the game's own page may ask for this.\n")
    return await handler(request)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


async def _static(request: web.Request) -> web.Response:
    if request.match_info["name"] not in _STATIC:
        raise web.HTTPNotFound
    package, path, kind = _STATIC[request.match_info["name"]]
    return web.Response(body=files(package).joinpath(path).read_bytes(), content_type=kind)
