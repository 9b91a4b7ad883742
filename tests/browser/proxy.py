"""A reverse proxy on loopback that serves a server under a path, as nginx would."""

import socket
from contextlib import contextmanager, suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread


def _pipe(read, sink):
    with suppress(OSError):
        while data := read(65536):
            sink.sendall(data)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_WR)


@contextmanager
def proxy(port, prefix):
    """Yields its address with the prefix. It strips the prefix, and answers 404 to any path without it."""

    class Handler(StreamRequestHandler):
        def handle(self):
            head = []
            while line := self.rfile.readline().decode("latin-1").strip():
                head.append(line)
            if not head:  # the browser opened it in advance
                return
            if not head[0].split()[1].startswith(f"{prefix}/"):
                self.wfile.write(b"HTTP/1.1 404 Not Found\r\nConnection: close\r\n\r\n")
                return
            head[0] = head[0].replace(prefix, "", 1)
            # One request a connection, so that each request line is seen.
            head = ["Connection: close" if line.lower() == "connection: keep-alive" else line for line in head]
            with socket.create_connection(("127.0.0.1", port)) as upstream:
                upstream.sendall("\r\n".join([*head, "", ""]).encode("latin-1"))
                answer = Thread(target=_pipe, args=(upstream.recv, self.connection), daemon=True)
                answer.start()
                _pipe(self.rfile.read1, upstream)
                answer.join()

    class Server(ThreadingTCPServer):
        daemon_threads = True
        request_queue_size = 64

    with Server(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}{prefix}"
        finally:
            server.shutdown()
