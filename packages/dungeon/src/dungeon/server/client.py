"""The static files: our own page, or a course client's folder and nothing outside it."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route

from dungeon.errors import BadFileError, IllegalArgumentError, reading
from dungeon.files.maps import map_files
from dungeon.pictures.sprites import sprite_svg, sprites
from dungeon.server import replies, skin
from gamerules.plumbing.documents import as_object, read_json
from gamerules.plumbing.text import printable

_HERE = Path(__file__).resolve().parent
_INDEX = "index.html"
_SKIN_FILE = f"skins/{skin.SKIN}.json"
_LANGUAGE_FILE = f"languages/{skin.LANGUAGE}.json"
_END_OF_HEAD = re.compile(rb"</head\s*>|\Z", re.IGNORECASE)
_FRESH = {"Cache-Control": "no-cache"}
_KEPT = {"Cache-Control": "max-age=600"}
_OWN_FILES_ONLY = {"Content-Security-Policy": "default-src 'self'", **_FRESH}


class Client:
    """The folder holds `app/` beside skins, fonts and images, or just the three files of `app/`."""

    def __init__(self, folder: Path | None) -> None:
        self.is_ours = folder is None
        self._folder = (folder or _HERE / "page").resolve()
        self._app = "app/" if self._find(f"app/{_INDEX}") else ""
        if not self._find(self._app + _INDEX):
            raise IllegalArgumentError(
                f"{printable(str(folder))}: found no app/{_INDEX} and no {_INDEX}; in a course "
                "repository, the client's folder is src/main/resources"
            )
        # A broken skin is reported now, where the browser would show a blank page.
        self.portals = skin.portal_names(self._document(_SKIN_FILE))
        self._document(_LANGUAGE_FILE)

    def maps(self) -> Path | None:
        """Return the client's own folder of maps, if it has one."""
        folder = self._folder / "dungeons"
        is_inside = folder.is_dir() and folder.resolve().is_relative_to(self._folder)
        return folder if is_inside and map_files(folder) else None

    def routes(self) -> list[Route]:
        return [
            *(Route(path, lambda _: RedirectResponse("/app/")) for path in ("/", "/app")),
            *(Route(path, self._index) for path in ("/app/", f"/app/{_INDEX}")),
            Route("/app/{path:path}", lambda r: self._file(self._app + r.path_params["path"])),
            Route(f"/{_SKIN_FILE}", lambda _: self._filled(_SKIN_FILE, skin.filled_skin)),
            Route(
                f"/{_LANGUAGE_FILE}", lambda _: self._filled(_LANGUAGE_FILE, skin.filled_language)
            ),
            Route("/fonts/{path:path}", self._font),
            Route("/sprites/{pixels}/{name}.svg", self._sprite),
            Route("/{path:path}", lambda request: self._file(request.path_params["path"])),
        ]

    def _index(self, _: Request) -> Response:
        page = self._get(self._app + _INDEX).read_bytes()
        if self.is_ours:
            return Response(page, headers=_OWN_FILES_ONLY, media_type="text/html")
        script = b"<script>\n" + (_HERE / "repair.js").read_bytes() + b"</script>\n"
        page = _END_OF_HEAD.sub(lambda end: script + end[0], page, count=1)
        return Response(page, headers=_FRESH, media_type="text/html")

    def _filled(self, path: str, fill: Callable[[dict[str, Any]], object]) -> Response:
        try:
            return replies.as_json(fill(self._document(path)))
        except BadFileError as error:
            return PlainTextResponse(str(error), 500)

    def _font(self, request: Request) -> Response:
        """The client stays blank unless its fonts load. One with no letters gives the default."""
        name = request.path_params["path"]
        if not self._find(f"fonts/{name}"):
            language = skin.filled_language(self._document(_LANGUAGE_FILE))
            if name in (language["main_menu"]["font"], language["game"]["font"]):
                return FileResponse(_HERE / "blank.ttf", headers=_FRESH, media_type="font/ttf")
        return self._file(f"fonts/{name}")

    def _sprite(self, request: Request) -> Response:
        name, pixels = request.path_params["name"], request.path_params["pixels"]
        if name in sprites() and re.fullmatch("[1-9][0-9]{0,2}", pixels):
            return Response(sprite_svg(name, int(pixels)), 200, _KEPT, "image/svg+xml")
        return self._file(f"sprites/{pixels}/{name}.svg")

    def _file(self, path: str) -> Response:
        return FileResponse(self._get(path), headers=_FRESH)

    def _document(self, path: str) -> dict[str, Any]:
        file = self._find(path)
        with reading(path):
            return as_object(read_json(file).data) if file else {}

    def _get(self, path: str) -> Path:
        if file := self._find(path):
            return file
        raise HTTPException(404)

    def _find(self, path: str) -> Path | None:
        """Return the file, unless it is hidden or the path or a link leads out of the folder."""
        steps = [step for step in path.split("/") if step not in ("", ".")]
        if any(step.startswith(".") or "\\" in step for step in steps):
            return None
        try:
            file = self._folder.joinpath(*steps).resolve()
            return file if file.is_relative_to(self._folder) and file.is_file() else None
        except (OSError, ValueError, RuntimeError):  # Too long, a NUL, or a loop of links.
            return None
