"""A TCP relay on loopback, which a test can cut."""

import select
import socket
import threading
from contextlib import suppress


class Cable:
    """It breaks, and loses what it was carrying, each time that the next of `cuts` holds."""

    def __init__(self, address):
        self.lead_to(address)
        self.cuts = []
        self.is_plugged = threading.Event()
        self.is_plugged.set()
        self._door = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._door.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def lead_to(self, address):
        host, port = address.split(":")
        self._target = host, int(port)

    def close(self):
        self._door.shutdown(socket.SHUT_RDWR)
        self._door.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._door.accept()
                threading.Thread(target=self._carry, args=[near], daemon=True).start()

    def _carry(self, near):
        self.is_plugged.wait()
        with suppress(OSError), near, socket.create_connection(self._target) as far:
            for end in (near, far):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while True:
                for end in select.select([near, far], [], [])[0]:
                    piece = end.recv(1 << 16)
                    if self.cuts and self.cuts[0]():
                        self.cuts.pop(0)
                        return
                    if not piece:
                        return
                    (far if end is near else near).sendall(piece)
