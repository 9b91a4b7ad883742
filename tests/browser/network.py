"""A network that fails as a phone's does."""


class Line:
    """Between a page and its sockets. When it is cut, they stay open and carry nothing, and new ones fail."""

    def __init__(self, page):
        self.era, self.up = 0, True
        page.route_web_socket("**/events", self._connect)

    def cut(self):
        self.era, self.up = self.era + 1, False

    def _connect(self, socket):
        if not self.up:
            socket.close()
            return
        era, server = self.era, socket.connect_to_server()
        socket.on_message(lambda message: era == self.era and server.send(message))
        server.on_message(lambda message: era == self.era and socket.send(message))


def lose_replies(page, pattern):
    """Requests reach the server, but no answer comes back, until the page's routes are removed."""

    def handle(route):
        route.fetch()
        route.abort()

    page.route(pattern, handle)
