"""One server on loopback that speaks as each service does, and says what a test tells it to."""

import base64
import io
import json
import re
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from PIL import Image

SERVICES = ["vllm", "ollama", "openai", "anthropic", "gemini"]
ENDINGS = {  # whole, cut, refused
    "vllm": ("stop", "length", "content_filter"),
    "openai": ("stop", "length", "content_filter"),
    "ollama": ("stop", "length"),
    "anthropic": ("end_turn", "max_tokens", "refusal"),
    "gemini": ("STOP", "MAX_TOKENS", "SPII"),
}
WHOLE, CUT, REFUSED = range(3)
CLOUDS = {
    "OPENAI_MODEL": "gpt-test",
    "ANTHROPIC_MODEL": "claude-test",
    "GEMINI_MODEL": "gemini-test",
    **{f"{service.upper()}_API_KEY": f"key-of-{service}" for service in SERVICES[2:]},
}


@dataclass
class Request:
    service: str
    path: str
    headers: dict
    body: dict
    pictures: list


def wrap(service, text, end=WHOLE):
    if service == "grounding":
        return {"ok": True, "text": text, "cut": end == CUT}
    ending = ENDINGS[service][end]
    if service == "ollama":
        return {"message": {"content": text}, "done": True, "done_reason": ending}
    if service == "anthropic":
        return {"content": [{"type": "text", "text": text}], "stop_reason": ending}
    if service == "gemini":
        parts = [{"text": '{"box_2d": [0, 0, 1, 1]}', "thought": True}, {"text": text}]
        return {"candidates": [{"content": {"parts": parts}, "finishReason": ending}]}
    return {"choices": [{"message": {"content": text}, "finish_reason": ending}]}


def pointing(x, y, end=WHOLE):
    """As Qwen2.5-VL would, at these shares of the screen's width and height."""

    def reply(request):
        width, height = request.pictures[-1].size
        box = [
            round(x * width) - 5,
            round(y * height) - 5,
            round(x * width) + 5,
            round(y * height) + 5,
        ]
        return wrap(request.service, json.dumps([{"bbox_2d": box}]), end)

    return reply


def saying(text, end=WHOLE):
    return lambda request: wrap(request.service, text, end)


def answering(**members):
    return saying(json.dumps(members))


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        text = self.rfile.read(int(self.headers["Content-Length"])).decode()
        found = re.findall(r"iVBORw0KGgo[\w+/=]+", text)
        pictures = [Image.open(io.BytesIO(base64.b64decode(each))) for each in found]
        service, _, path = self.path[1:].partition("/")
        service = "vllm" if service == "v1" else service
        request = Request(service, path, dict(self.headers), json.loads(text), pictures)
        server = self.server
        if path == "api/show":
            reply = server.shown.get(request.body["model"], 404)
        else:
            server.requests.append(request)
            reply = server.replies.pop(0) if server.replies else 500
        reply = reply(request) if callable(reply) else reply
        status, body = (reply, {"error": "Zq7"}) if isinstance(reply, int) else (200, reply)
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Retry-After", "0.01")
            self.send_header("Location", "/openai/chat/completions")
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_):
        pass


@contextmanager
def scripted_models(robot):
    """Every service of the robot leads here. Each question takes the next of `replies`: a status,
    a body, or a function from the request to either."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.replies, server.shown = [], [], {}
        server.closing = threading.Event()
        robot.environment["VLLM_PORT"] = str(server.server_port)
        for service in *SERVICES[1:], "grounding":
            address = f"http://127.0.0.1:{server.server_port}/{service}"
            robot.environment[f"{service.upper()}_URL"] = address
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
