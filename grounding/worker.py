"""Runs a grounding model, such as InfiGUI-G1-3B, for rpav. See docs/models.md.

It passes a prompt and pictures to the model, and its words back: the dialects are rpav's.
"""

import argparse
import base64
import gc
import io
import json
import os
import struct
import sys
import threading
from contextlib import redirect_stdout
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import StreamRequestHandler, ThreadingUnixStreamServer
from typing import Any

Message = dict[str, Any]

LONGEST_REQUEST = 32 << 20  # bytes: two pictures at the largest size that rpav sends
MOST_TOKENS = 4096
CLIENT_SECONDS = 30  # to send a request, after which its thread is freed
LENGTH = struct.Struct(">I")


class Model:
    def __init__(self, name: str) -> None:
        self.name = name
        self.turn = threading.RLock()
        self.network: Any = None
        self.processor: Any = None

    def load(self) -> None:
        with self.turn:  # Transformers cannot be imported by two threads at once
            import torch
            from transformers import AutoModelForImageTextToText, AutoProcessor, BitsAndBytesConfig

            if self.network is not None:
                return
            options: Message = {"dtype": torch.float32}
            if torch.cuda.is_available():
                four_bits = BitsAndBytesConfig(
                    load_in_4bit=True,
                    bnb_4bit_quant_type="nf4",
                    bnb_4bit_compute_dtype=torch.float16,
                )
                options = {"quantization_config": four_bits, "device_map": "auto"}
            self.processor = AutoProcessor.from_pretrained(self.name)
            self.network = AutoModelForImageTextToText.from_pretrained(self.name, **options)

    def unload(self) -> None:
        with self.turn:
            import torch

            self.network = None
            gc.collect()
            torch.cuda.empty_cache()

    def ground(self, system: str | None, prompt: str, images: list[bytes], tokens: int) -> Message:
        from PIL import Image

        pictures = [Image.open(io.BytesIO(each), formats=["PNG"]).convert("RGB") for each in images]
        parts = [{"type": "image", "image": picture} for picture in pictures]
        chat: list[Message] = []
        if system:
            chat.append({"role": "system", "content": [{"type": "text", "text": system}]})
        chat.append({"role": "user", "content": [*parts, {"type": "text", "text": prompt}]})
        with self.turn:
            self.load()
            inputs = self.processor.apply_chat_template(
                chat,
                add_generation_prompt=True,
                tokenize=True,
                return_dict=True,
                return_tensors="pt",
            ).to(self.network.device)
            whole = self.network.generate(**inputs, max_new_tokens=tokens, do_sample=False)
        new = whole[0, inputs["input_ids"].shape[1] :]
        answer: Message = {"text": self.processor.decode(new, skip_special_tokens=True)}
        if "image_grid_thw" in inputs:
            # Its pixels are those of this size, which its own processor may have changed.
            _, down, across = inputs["image_grid_thw"][-1].tolist()
            patch = self.processor.image_processor.patch_size
            answer["seen"] = [across * patch, down * patch]
        return answer | {"cut": len(new) >= tokens}

    def obey(self, request: Message) -> Message:
        action = request.get("action", "ground")
        if action == "ping":
            return {"model": self.name, "loaded": self.network is not None}
        if action == "unload":
            self.unload()
            return {}
        # rpav reads the answer in the dialect of the name that it asked for.
        if action != "ground" or request.get("model", self.name) != self.name:
            return refusal(f"It takes ping, unload and ground, and has only {self.name}.")
        images = [base64.b64decode(each, validate=True) for each in request["images"]]
        tokens = min(int(request.get("max_tokens", MOST_TOKENS)), MOST_TOKENS)
        return self.ground(request.get("system"), request["prompt"], images, tokens)

    def answer(self, request: bytes) -> bytes:
        try:
            is_too_long = len(request) > LONGEST_REQUEST
            reply = refusal("It is over 32 MiB.") if is_too_long else self.obey(json.loads(request))
        except Exception as error:  # its message might quote the screen, so only its kind is told
            reply = refusal(f"It met a {type(error).__name__}.")
        return json.dumps({"ok": True} | reply).encode()


def refusal(words: str) -> Message:
    print(f"A request was refused. {words}", file=sys.stderr)
    return {"ok": False, "error": words}


def serve(model: Model, socket: Path, port: int) -> None:
    class OnSocket(StreamRequestHandler):
        timeout = CLIENT_SECONDS

        def handle(self) -> None:
            while len(header := self.rfile.read(LENGTH.size)) == LENGTH.size:
                [length] = LENGTH.unpack(header)
                reply = model.answer(self.rfile.read(min(length, LONGEST_REQUEST + 1)))
                self.wfile.write(LENGTH.pack(len(reply)) + reply)
                if length > LONGEST_REQUEST:
                    return

    class OnHttp(BaseHTTPRequestHandler):
        timeout = CLIENT_SECONDS

        def do_GET(self) -> None:
            self.reply("/ping", b'{"action": "ping"}')

        def do_POST(self) -> None:
            length = self.headers.get("Content-Length", "")
            size = min(int(length), LONGEST_REQUEST + 1) if length.isdecimal() else 0
            self.reply("/ground", self.rfile.read(size))

        def reply(self, path: str, request: bytes) -> None:
            if self.path != path or "Origin" in self.headers:  # only a web page sends that
                self.send_error(404 if self.path != path else 403)
                return
            answer = model.answer(request)
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(answer)))
            self.end_headers()
            self.wfile.write(answer)

    # The port comes first: if another worker has it, that one keeps its socket too.
    with ThreadingHTTPServer(("127.0.0.1", port), OnHttp) as by_http:
        if socket.is_socket():
            socket.unlink()
        by_socket = ThreadingUnixStreamServer(str(socket), OnSocket)
        by_socket.daemon_threads = True
        socket.chmod(0o666)  # as open as the port
        for listen in by_socket.serve_forever, by_http.serve_forever:
            threading.Thread(target=listen, daemon=True).start()
        print(f"Listening on {socket} and 127.0.0.1:{by_http.server_port}", flush=True)
        model.load()
        threading.Event().wait()


def main(kind: type[Model] = Model) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    usual = os.environ.get("GROUNDING_MODEL") or "InfiX-ai/InfiGUI-G1-3B"
    parser.add_argument("--model", default=usual, help="its name on the hub, or its folder")
    parser.add_argument("--socket", type=Path, default=Path("/run/rpa/grounding.sock"))
    parser.add_argument("--port", type=int, default=8200, help="on 127.0.0.1")
    parser.add_argument("--once", action="store_true", help="answer standard input, and end")
    options = parser.parse_args()
    model = kind(options.model)
    if not options.once:
        serve(model, options.socket, options.port)
        return
    with redirect_stdout(sys.stderr):  # libraries print as they load
        model.load()
        answer = model.answer(sys.stdin.buffer.read(LONGEST_REQUEST + 1))
    sys.stdout.buffer.write(answer)


if __name__ == "__main__":
    main()
