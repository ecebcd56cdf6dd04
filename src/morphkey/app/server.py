"""The app's addresses, and serving them on this computer alone."""

import mimetypes
import secrets
import socket
import threading
import webbrowser
from collections.abc import Callable
from pathlib import Path
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import QueryParams
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from morphkey.app.actions import ACTIONS
from morphkey.app.guard import Guard
from morphkey.app.jobs import Jobs
from morphkey.app.pages import compile_templates, render_screen
from morphkey.app.screens import SCREENS
from morphkey.app.visit import Visit
from morphkey.app.wording import labels_to_translate
from morphkey.base.errors import InputError, system_faults_explained
from morphkey.base.files import StrPath
from morphkey.base.outputs import make_folder
from morphkey.corpus.limits import MAX_FILE_BYTES
from morphkey.export.language import find_languages
from morphkey.project.folder import Project
from morphkey.project.intake import add_corrections, add_file, arriving

_MOST_FORM_BYTES = 100_000
# The status of an upload that took the place of an earlier version. Any other has no content.
_REPLACED = 200


def serve_app(
    folder: StrPath = ".", *, port: int = 0, browser: bool = True, on_start: Callable[[str], object] = print
) -> None:
    """Serve a project until Ctrl+C. `on_start` gets the address, with its key. Port 0 is any free one."""
    make_folder(folder)
    # Python takes these from Windows' registry, which other programs often spoil.
    for suffix, kind in ((".js", "text/javascript"), (".css", "text/css"), (".svg", "image/svg+xml")):
        mimetypes.add_type(kind, suffix)
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise InputError(f"Port {port} cannot be used: {error.strerror}.", "Choose another, or none.") from error
    # Without it, a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    port, site = listener.getsockname()[1], _Site(Project(folder).folder)
    on_start(address := f"http://127.0.0.1:{port}/?key={site.key}")
    if browser:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    warming = threading.Timer(0.5, _warm_up)
    warming.daemon = True
    warming.start()
    app = Starlette(
        routes=site.routes(),
        exception_handlers={InputError: _refused},
        middleware=[Middleware(Guard, key=site.key, port=port)],
    )
    options: dict[str, Any] = {"lifespan": "off", "ws": "none", "proxy_headers": False, "timeout_graceful_shutdown": 1}
    try:
        uvicorn.Server(uvicorn.Config(app, log_level="error", access_log=False, **options)).run([listener])
    finally:
        site.jobs.stop()


def _warm_up() -> None:
    """Do ahead of time what would slow the first visit to a screen, and the first search for a language."""
    compile_templates()
    find_languages("a")


class _Static(StaticFiles):
    def file_response(self, *arguments: Any, **keywords: Any) -> Response:
        """An address holds the key, which is new at each start, so what it gives never changes."""
        response = super().file_response(*arguments, **keywords)
        response.headers["Cache-Control"] = "private, max-age=86400, immutable"
        return response


class _Site:
    def __init__(self, folder: Path) -> None:
        self.folder, self.key, self.jobs = folder, secrets.token_urlsafe(24), Jobs()

    def routes(self) -> list[Route | Mount]:
        return [
            Route("/", self.screen),
            *(Route(f"/{name}", self.screen) for name in SCREENS),
            *(Route(f"/{name}", self.act, methods=["POST"]) for name in SCREENS),
            Route("/upload", self.upload, methods=["POST"]),
            Route("/keyboard", self.keyboard),
            Route("/report", self.report),
            Route("/download", self.download),
            Route("/labels.ini", self.labels),
            Mount("/static", _Static(packages=[("morphkey.app", "static")])),
        ]

    def screen(self, request: Request) -> Response:
        return render_screen(self._visit(request), request)

    async def act(self, request: Request) -> Response:
        body = b""
        async for piece in request.stream():
            if len(body := body + piece) > _MOST_FORM_BYTES:
                return PlainTextResponse("This is too long.", 413)
        return await run_in_threadpool(self._act, request, QueryParams(body))

    def _act(self, request: Request, form: QueryParams) -> Response:
        visit = self._visit(request, form)
        try:
            with system_faults_explained():
                said = ACTIONS[form["do"]](visit)
        except InputError as error:
            return render_screen(self._visit(request), request, error)
        except (KeyError, ValueError, TypeError):
            return PlainTextResponse("This is not one of the app's forms.", 400)
        return RedirectResponse(visit.address(request.url.path[1:], **{**request.query_params, "said": said}), 303)

    async def upload(self, request: Request) -> Response:
        """The body is one file, so that a fault in it stops no other."""
        project, name = Project(self.folder), request.query_params.get("name", "")
        too_large = InputError(f"This file is over {MAX_FILE_BYTES // 10**6} MB.", "Use a part of it.", name)
        try:
            if int(request.headers.get("content-length", 0)) > MAX_FILE_BYTES:
                raise too_large
            with system_faults_explained(), arriving(project) as draft:
                with draft.open("wb") as file:
                    async for piece in request.stream():
                        if file.tell() + len(piece) > MAX_FILE_BYTES:
                            raise too_large
                        file.write(piece)
                take = add_corrections if request.query_params.get("as") == "corrections" else add_file
                if await run_in_threadpool(take, project, draft, name):
                    return Response(status_code=_REPLACED)
        except InputError as error:
            return PlainTextResponse(f"{error.problem} {error.remedy}", 413 if error is too_large else 400)
        except ClientDisconnect:
            pass
        return Response(status_code=204)

    def keyboard(self, request: Request) -> Response:
        """It is made from the model each time the app starts, since a page that came with a project could run code."""
        if not (visit := self._visit(request)).summary:
            return _missing()
        (job := visit.keyboard()).wait()
        headers = {"Content-Security-Policy": "frame-ancestors 'self'"}
        if job.result:
            return HTMLResponse(job.result, headers=headers)
        self.jobs.forget(job)
        return PlainTextResponse(visit.project.without_folder(str(job.error or "")), headers=headers)

    def report(self, request: Request) -> Response:
        visit = self._visit(request)
        if not (path := visit.project.report_path(visit.script)).is_file():
            return _missing()
        policy = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:"
        return FileResponse(path, headers={"Content-Security-Policy": policy})

    def download(self, request: Request) -> Response:
        """Only what was made for the project as it is now."""
        visit, job = self._visit(request), self.jobs.get("share")
        made = job.result if job and job.result and job.key == visit.sharing_key() else {}
        wanted = request.query_params.get("file", "")
        if (
            not any(wanted in paths.values() for paths in made.values())
            or not (path := visit.project.path(wanted)).is_file()
        ):
            return _missing()
        return FileResponse(path, filename=path.name, media_type="application/octet-stream")

    def labels(self, request: Request) -> Response:
        return PlainTextResponse(labels_to_translate(), headers={"Content-Disposition": "attachment"})

    def _visit(self, request: Request, form: QueryParams | None = None) -> Visit:
        return Visit(Project(self.folder), self.jobs, self.key, request.query_params, form or QueryParams())


def _missing() -> Response:
    return PlainTextResponse("There is no such file now. Go back, and reload the page.", 404)


def _refused(request: Request, error: Exception) -> Response:
    return PlainTextResponse(str(error), 400)
