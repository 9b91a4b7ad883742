"""A visitor to the static edition. With no server to ask, tests learn of a table through the page's own transport."""

import json
from urllib.parse import parse_qs, urlsplit

from krampus.core.record import parse_record
from tests.browser.scenes import scene
from tests.browser.visitor import Visitor

MODULE = "(name => import(document.querySelector('script[type=module]').src.replace('main.js', name)))"
ASK = f"""async ([name, fields, token]) => {{
    const {{ask}} = await {MODULE}('transport/index.js');
    if (fields.file) fields.file = new File([fields.file], '');
    const {{signal}} = (await {MODULE}('navigation.js')).thisScreen();
    const left = new Promise(done => signal.addEventListener('abort', () => done(null)));  // which drops the answer
    return JSON.stringify(await Promise.race([ask(name, fields, token), left]));
}}"""
_GO = f"""async path => {{
    const {{go, pageUrl}} = await {MODULE}('navigation.js');
    go(pageUrl(path));
}}"""
_KEEP = f"async tokens => (await {MODULE}('storage.js')).storeTokens(tokens)"


def table_in(url):
    return parse_qs(urlsplit(url).query)["page"][0].removeprefix("t/")


class SiteVisitor(Visitor):
    """The files are kept for use offline only if `service_workers="allow"`, as that takes a few seconds."""

    def __init__(self, browser, site, size="laptop", service_workers="block", **context):
        super().__init__(browser, site, size, service_workers=service_workers, **context)
        self.context.on("console", self._note_python)

    def _note_python(self, line):
        if "Traceback" in line.text:
            self.complaints.append(line.text)

    def load(self, path="/"):
        """As a new page, which starts Python again."""
        self.page.goto(f"{self.server.url}/" + (path[1:] and f"?page={path[1:].replace('?', '&')}"))
        self.page.wait_for_selector("main")
        return self.page

    def go(self, path="/"):
        """As by a link, if the site is open."""
        if not self.page.url.startswith(self.server.url):
            return self.load(path)
        self.page.evaluate(_GO, path[1:])
        self.page.wait_for_selector("main")
        return self.page

    def remember(self, name, value):
        super().remember(name, value)
        if self.page.url.startswith(self.server.url):
            self.page.evaluate(f"localStorage['krampusnacht.{name}'] ??= {json.dumps(json.dumps(value))}")

    def ask(self, name, token=None, **fields):
        return json.loads(self.page.evaluate(ASK, [name, fields, token]))

    def sit_at(self, record, speed="instant"):
        record = scene(record) if isinstance(record, str) else record
        self.go()
        tokens = self.ask("OpenRecord", file=record.to_json(), speed=speed)
        self.page.evaluate(_KEEP, tokens)
        self.go(f"/t/{tokens['id']}")
        self.settle()
        return self.page

    @property
    def id(self):
        return table_in(self.page.url)

    def table(self):
        return self.ask("GetTable", table=self.id)

    def record(self):
        return parse_record(json.dumps(self.ask("GetRecord", table=self.id)).encode())

    def review(self):
        return self.ask("GetReview", table=self.id)

    def saved_games(self):
        return self.ask("ListTables", "browser")["tables"]
