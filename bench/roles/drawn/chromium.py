"""Shows invented pages in Chromium. The answers come from the DOM, as in the benchmark."""

import base64
import io
import subprocess
import tempfile
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from pathlib import Path
from random import choice, randint
from typing import Any

from PIL import Image

from bench.roles.drawn.page import Builder
from bench.roles.drawn.plan import Planner
from bench.roles.drawn.stack import Screen
from bench.roles.web import HOST, answers_of, call, connect

FOCUS = "document.querySelectorAll('[type=text], textarea')[%d]?.focus(); scrollTo(0, 0)"
# A page that polls its server may never finish loading.
LOADED = """new Promise((done) => document.readyState === 'complete' ? done()
    : (addEventListener('load', done), setTimeout(done, 15000)))"""


def browse(show: Callable[[Any], None]) -> Generator[Screen, None, None]:
    """`show` puts the next page in the browser."""
    # Chromium's helpers still write there as it ends.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        options = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking"]
        options += [f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {HOST}"]
        options += ["--remote-debugging-port=0"]
        command = ["chromium", *options, f"--user-data-dir={folder}", "about:blank"]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as browser:
            try:
                with closing(connect(Path(folder, "DevToolsActivePort"))) as page:
                    call(page, "Emulation.setFocusEmulationEnabled", enabled=True)
                    while True:
                        _resize(page)
                        show(page)
                        yield _picture(page), answers_of(page, as_drawn=True).elements
            finally:
                browser.terminate()


def open_url(page: Any, url: str) -> None:
    call(page, "Page.navigate", url=url)
    call(page, "Runtime.evaluate", expression=LOADED, awaitPromise=True)


def _resize(page: Any) -> None:
    scale = choice((1, 1, 1, 1, 1.25, 1.25, 1.5))
    size = {"width": int(randint(850, 1450) / scale), "height": int(randint(480, 760) / scale)}
    call(page, "Emulation.setDeviceMetricsOverride", **size, deviceScaleFactor=scale, mobile=False)


def _picture(page: Any) -> Image.Image:
    shot = call(page, "Page.captureScreenshot", optimizeForSpeed=True)["data"]
    return Image.open(io.BytesIO(base64.b64decode(shot))).convert("RGB")


def invented(write: Callable[[], str]) -> Iterator[Screen]:
    def show(page: Any) -> None:
        frame = call(page, "Page.getFrameTree")["frameTree"]["frame"]["id"]
        call(page, "Page.setDocumentContent", frameId=frame, html=write())
        call(page, "Runtime.evaluate", expression=FOCUS % randint(0, 4))

    return browse(show)


def screens() -> Iterator[Screen]:
    return invented(lambda: Builder(Planner()).page())
