"""The requests that bring packs and pictures in, and take them out."""

import json

from krampus.core.pictures import Cleaner, names_in, picture_name
from krampus.tables import packs
from krampus.tables import requests as r
from krampus.tables.limits import RateLimits
from krampus.tables.messages import CheckedPack, PackArchive, PictureName
from krampus.tables.ports import Ports, Work


def _cleaned(file: bytes, clean: Cleaner) -> bytes:
    return clean(file)


class PackFiles:
    def __init__(self, ports: Ports, rates: RateLimits) -> None:
        self._store, self._run, self._rates = ports.pictures, ports.runner.run, rates

    async def add_picture(self, request: r.AddPicture, address: str) -> PictureName:
        self._rates.pictures.spend(address)
        picture = await self._store.run_with_cleaner(Work.POSITION, _cleaned, request.file)
        await self._store.keep({(name := picture_name(picture)): picture})
        return {"name": name}

    async def check(self, request: r.CheckPack, address: str) -> CheckedPack:
        work = Work.of_file(len(request.file))
        if packs.is_zipped(request.file):  # a small one may hold much
            work = Work.WHOLE_GAME
            self._rates.pictures.spend(address)
        checked, pictures = await self._store.run_with_cleaner(work, packs.check_pack, request.file)
        if pictures:
            self._rates.pictures.spend(address, len(pictures))
            await self._store.keep(pictures)
        # A picture that did not come with the file is not missing if it is here already.
        here = await self._store.read(names_in(" ".join(checked["warnings"])))
        checked["warnings"] = [line for line in checked["warnings"] if here.keys().isdisjoint(names_in(line))]
        return checked

    async def archive(self, request: r.ArchivePack, address: str) -> PackArchive:
        """Any picture that is missing is left out, and its card keeps the name."""
        pictures = await self._store.read(names_in(json.dumps(request.draft)))
        self._rates.pictures.spend(address, len(pictures))
        return await self._run(Work.POSITION, packs.archive_pack, request.draft, pictures)
