"""The app's addresses, and serving them on this computer alone."""

import json
import mimetypes
import secrets
import socket
import threading
import webbrowser
import zipfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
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
from morphkey.app.uploads import UPLOADS
from morphkey.app.visit import BadForm, Form, Visit
from morphkey.app.wording import Wording, labels_to_translate
from morphkey.base.errors import InputError, system_faults_explained
from morphkey.base.files import StrPath
from morphkey.base.outputs import make_folder
from morphkey.corpus.limits import MAX_FILE_BYTES
from morphkey.export.language import find_languages
from morphkey.project.folder import Project
from morphkey.project.layout import SHARE

_MOST_FORM_BYTES = 1_000_000


def serve_app(
    folder: StrPath = ".", *, port: int = 0, browser: bool = True, on_start: Callable[[str], object] = print
) -> None:
    """Serve a project until Ctrl+C. `on_start` gets the address, with its key. Port 0 is any free one."""
    make_folder(folder)
    # A folder that cannot be written can still be looked at.
    with suppress(OSError):
        Project(folder).clear_wrecks()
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
    warming = threading.Timer(0.5, _warm_up, [site.jobs])
    warming.daemon = True
    warming.start()
    app = Starlette(
        routes=site.routes(),
        exception_handlers={InputError: _refused, BadForm: _not_a_form, Exception: _our_fault},
        middleware=[Middleware(Guard, key=site.key, port=port)],
    )
    options: dict[str, Any] = {"lifespan": "off", "ws": "none", "proxy_headers": False, "timeout_graceful_shutdown": 1}
    try:
        uvicorn.Server(uvicorn.Config(app, log_level="error", access_log=False, **options)).run([listener])
    finally:
        site.jobs.stop()


def _warm_up(jobs: Jobs) -> None:
    """Do ahead of time what would slow the first visit to a screen, search for a language and build."""
    compile_templates()
    find_languages("a")
    jobs.start("getting ready", None, "rehearsal:get_ready")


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
        return await run_in_threadpool(self._act, request, Form(body))

    def _act(self, request: Request, form: Form) -> Response:
        visit = self._visit(request, form)
        try:
            with system_faults_explained():
                said = form.choice("do", ACTIONS)(visit)
        except InputError as error:
            return render_screen(self._visit(request), request, error)
        query = {**request.query_params, **visit.onward, "said": said}
        return RedirectResponse(visit.address(request.url.path[1:], **query), 303)

    async def upload(self, request: Request) -> Response:
        """The body is one file, so that a fault in it stops no other."""
        query = Form([("as", "file"), ("name", ""), *request.query_params.items()])
        project, name, take = Project(self.folder), query["name"], query.choice("as", UPLOADS)
        too_large = InputError(f"This file is over {MAX_FILE_BYTES // 10**6} MB.", "Use a part of it.", name)
        try:
            if int(request.headers.get("content-length", 0)) > MAX_FILE_BYTES:
                raise too_large
            # The system removes this file however the app ends, so no part of a text is left behind.
            with system_faults_explained(), TemporaryFile(prefix=".", dir=self.folder) as body:
                async for piece in request.stream():
                    if body.tell() + len(piece) > MAX_FILE_BYTES:
                        raise too_large
                    body.write(piece)
                body.seek(0)
                notes = await run_in_threadpool(take, project, body, name)
            notes = [
                note | {"text": _told(request, project, note["text"])} if "text" in note else note for note in notes
            ]
            return Response(json.dumps(notes), media_type="application/json")
        except InputError as error:
            # The page names the file that was sent, but not one inside another copy.
            place = f"{Path(error.source).name}: " if query["as"] == "copy" and error.source else ""
            text = _told(request, project, f"{place}{error.problem} {error.remedy}")
            return PlainTextResponse(text.encode(errors="replace"), 413 if error is too_large else 400)
        except ClientDisconnect:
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
        fault = f"{job.error.problem} {job.error.remedy}" if job.error else ""
        return PlainTextResponse(_told(request, visit.project, fault), headers=headers)

    def report(self, request: Request) -> Response:
        visit = self._visit(request)
        if not (path := visit.project.report_path(visit.script)).is_file():
            return _missing()
        policy = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:"
        return FileResponse(path, headers={"Content-Security-Policy": policy})

    def download(self, request: Request) -> Response:
        """One file or the whole folder, and only what was made for the project as it is now."""
        visit, wanted = self._visit(request), request.query_params.get("file", "")
        made = (job := visit.sharing()) and job.result
        files = {name: visit.project.path(name) for paths in (made or {}).values() for name in paths.values()}
        if wanted == SHARE and files and all(map(Path.is_file, files.values())):
            return _zipped(files.values())
        if wanted not in files or not (path := files[wanted]).is_file():
            return _missing()
        return FileResponse(path, filename=path.name, media_type="application/octet-stream")

    def labels(self, request: Request) -> Response:
        return PlainTextResponse(labels_to_translate(), headers={"Content-Disposition": "attachment"})

    def _visit(self, request: Request, form: Form | None = None) -> Visit:
        return Visit(Project(self.folder), self.jobs, self.key, request.query_params, form or Form())


def _told(request: Request, project: Project, message: str) -> str:
    """In the app's language, or the browser's if the project's choice cannot be read."""
    accepted = request.headers.get("accept-language", "")
    try:
        say = Wording(project.labels, accepted)
    except InputError:
        say = Wording(None, accepted)
    return say.plain_message(project.without_folder(message))


def _zipped(paths: Iterable[Path]) -> Response:
    with zipfile.ZipFile(buffer := BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for path in paths:
            archive.write(path, path.name)
    headers = {"Content-Disposition": 'attachment; filename="keyboard.zip"'}
    return Response(buffer.getvalue(), headers=headers, media_type="application/zip")


def _missing() -> Response:
    return PlainTextResponse("There is no such file now. Go back, and reload the page.", 404)


def _not_a_form(request: Request, error: Exception) -> Response:
    return PlainTextResponse("This is not one of the app's forms.", 400)


def _our_fault(request: Request, error: Exception) -> Response:
    """The server then prints the error in full."""
    message = f"morphkey has a fault of its own ({type(error).__name__}). The window that started the app says more."
    return PlainTextResponse(message, 500)


def _refused(request: Request, error: Exception) -> Response:
    return PlainTextResponse(str(error), 400)
