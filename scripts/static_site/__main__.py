"""Write the static edition: a folder of plain files for any web host."""

import argparse
import hashlib
import json
import shutil
import sys
from pathlib import Path

from krampus.core.errors import KrampusError
from krampus.page_files import page_files
from scripts.static_site import answers, page, runtime

_WORKER = "service-worker.js"
_OURS = ("index.html", "manifest.json", _WORKER, "licences.txt", "static", "files")


def _digest(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:12]


def _module(**constants: object) -> bytes:
    return "".join(f"export const {name} = {json.dumps(value)};\n" for name, value in constants.items()).encode()


def _by_content(files: dict[str, bytes]) -> dict[str, str]:
    """A path for each large file that changes only with its content, so that an update need not fetch it again."""
    return {name: f"files/{_digest(data)}/{Path(name).name}" for name, data in files.items()}


def build_parts() -> dict[str, bytes]:
    """The slow part of a build: the runtime, the PDFs and the licences."""
    downloads = runtime.download()
    licences = "\n\n".join(f"{'=' * 80}\n{name}\n{'=' * 80}\n\n{text}" for name, text in runtime.licences(downloads))
    lock = json.dumps({"info": runtime.lock_info(downloads), "packages": {}})
    return (
        runtime.runtime_files(downloads)
        | answers.printouts()
        | {"licences.txt": licences.encode(), "lock": lock.encode()}
    )


def assemble(parts: dict[str, bytes], files: dict[str, bytes], source: str | None = None) -> dict[str, bytes]:
    """The whole site by path, from its large parts and the page's files."""
    large = dict(parts)
    files = files | {name: large.pop(name) for name in parts if name.startswith("answers/")}
    licences, lock = large.pop("licences.txt"), json.loads(large.pop("lock"))
    paths = _by_content(large)
    files |= answers.answers() | page.icons()
    html, worker = files.pop("index.html").decode(), files.pop("inbrowser/service-worker.js")
    files["transport/host.js"] = b'export * from "../inbrowser/host.js";\n'
    files["edition.js"] = _module(IN_BROWSER=True, SOURCE_URL=source)
    files["all.css"] += files["inbrowser/status.css"]
    listed = {name: {"path": paths[name], "bytes": len(data)} for name, data in large.items()}
    version = _digest(
        html.encode(), worker, licences, _module(FILES=listed), *(data for _, data in sorted(files.items()))
    )
    files["inbrowser/site.js"] = _module(VERSION=version, FILES=listed, PYODIDE_LOCK=lock)

    static = f"static/{version}"
    site = {"index.html": page.index(html, static, files), "manifest.json": page.manifest(static)}
    site |= {"licences.txt": licences} | {paths[name]: data for name, data in large.items()}
    site |= {f"{static}/{name}": data for name, data in files.items()}
    # The worker is written first, as it marks the folder as ours even if the rest is cut off.
    return {_WORKER: page.service_worker(worker, version, site), ".nojekyll": b""} | site


def check_folder(out: Path) -> None:
    """Only an earlier build may be replaced. A host's own files beside it, such as CNAME, are left alone."""
    if not (nearest := next(path for path in (out, *out.parents) if path.exists())).is_dir():
        raise KrampusError(f"{nearest} is not a folder")
    is_ours = (out / _WORKER).is_file() and b"krampusnacht" in (out / _WORKER).read_bytes()
    if any((out / name).exists() for name in _OURS) and not is_ours:
        raise KrampusError(f"{out} holds another site; give --out an empty folder")


def write(site: dict[str, bytes], out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    for folder in ("static", "files"):
        shutil.rmtree(out / folder, ignore_errors=True)
    for name, data in site.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(data)


def main() -> None:
    parser = argparse.ArgumentParser("scripts/site", description=__doc__)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="an earlier build there is replaced")
    parser.add_argument(
        "--source", metavar="URL", help="where players can get the installed game; the page links to it"
    )
    options = parser.parse_args()
    if options.source and not options.source.startswith(("https://", "http://")):
        parser.error("--source must be a web address, starting with https://")
    out = options.out
    try:
        check_folder(out)
        print("Building the site. This takes about a minute.", file=sys.stderr)
        write(site := assemble(build_parts(), page_files(), options.source), out)
    except (KrampusError, OSError) as problem:
        print(f"error: {problem}", file=sys.stderr)
        sys.exit(2)
    print(f"Wrote {len(site)} files, {sum(map(len, site.values())) / 1e6:.0f} MB, to {out}.")
    print(f"To try it: python3 -m http.server --bind 127.0.0.1 --directory {out}")


if __name__ == "__main__":
    main()
