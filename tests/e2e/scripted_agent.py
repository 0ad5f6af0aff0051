"""An agent written from docs/agent-protocol.md alone, which says what a test tells it to."""

import hashlib
import json
import ssl
import struct
import time
import zlib

import websocket

(PAIR, PAIRED, HELLO, WELCOME, REFUSED, PING, BEAT, WANT, DESKTOP, TILE) = range(1, 11)
(FRAME, SEEN, ACT, ACK, EVENT, POINT_OUT, RECORD, NOTICE) = range(11, 19)
OLD_VERSION, BAD_CODE, STRANGER = range(3)
PICTURES, EVENTS, RECORDING = 1, 2, 4
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"


class LineCutError(Exception):
    pass


def invite(robot, name):
    """The server's address, and a code."""
    done = robot.call("agent", "pair", name, "--json")
    assert done.returncode == 0, done.stderr
    invitation = json.loads(done.stdout)
    return invitation["address"], invitation["code"]


class Line:
    def __init__(self, address):
        self.socket = websocket.create_connection(
            f"wss://{address}/agent", sslopt={"cert_reqs": ssl.CERT_NONE}, timeout=30
        )
        self.status = 0

    def fits(self, code):
        code = code.replace("-", "")
        pin = hashlib.sha256(self.socket.sock.getpeercert(binary_form=True)).digest()
        check = hashlib.sha256(code[:10].encode() + pin).digest()[:6]
        return code[10:] == "".join(ALPHABET[byte % 32] for byte in check)

    def say(self, kind, *numbers, tail=b""):
        self.socket.send_binary(struct.pack(f"<B{len(numbers)}i", kind, *numbers) + tail)

    def beat(self):
        return int(time.monotonic() * 1000) % 2**31, self.status, 0

    def hear(self, *kinds):
        """The rest of the next message of one of these kinds. Pings are answered meanwhile."""
        while True:
            try:
                message = self.socket.recv()
            except (websocket.WebSocketConnectionClosedException, ssl.SSLError, ConnectionError):
                message = None
            if not message:
                raise LineCutError
            if message[0] == PING:
                self.say(BEAT, *self.beat())
            if message[0] in kinds:
                return message[1:]

    def hear_number(self, kind):
        return struct.unpack_from("<i", self.hear(kind))[0]

    def await_want(self, flags):
        while self.hear_number(WANT) & flags != flags:
            pass

    def greet(self, secret, version=1):
        self.say(HELLO, version, 1, 0, *self.beat(), tail=secret)
        return self

    def show(self, picture, left=0, top=0):
        self.say(DESKTOP, left, top, *picture.size)
        for y in range(0, picture.height, 64):
            band = picture.crop((0, y, picture.width, min(y + 64, picture.height)))
            self.say(TILE, 0, y, *band.size, tail=zlib.compress(band.tobytes("raw", "BGR")))
        self.say(FRAME)


def pair(robot, name):
    """The server's address, and the agent's secret."""
    address, code = invite(robot, name)
    line = Line(address)
    line.say(PAIR, 1, tail=code.replace("-", "").encode())
    return address, line.hear(PAIRED)


def connect(address, secret):
    line = Line(address).greet(secret)
    line.hear(WELCOME)
    return line
