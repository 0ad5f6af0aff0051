"""Captures, embeddings and the selector, as other programs ask for them."""

import base64
import io
import json
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont
from serving import encoded, serving
from wards_desk import Wards

from demo.desktop import open_desktop
from demo.robot import Robot

CAPTIONS = ["Valider", "Annuler la saisie", "Imprimer"]


@pytest.fixture(scope="module")
def desktop(output):
    with open_desktop(output / "vision-routes") as desktop:
        yield desktop


@pytest.fixture(scope="module")
def client(desktop):
    with serving(Robot.on(desktop)) as client:
        yield client


def box(x, y, width, height):
    return {"x": x, "y": y, "width": width, "height": height}


def buttons(top=10):
    picture = Image.new("RGB", (500, 100), "white")
    pen = ImageDraw.Draw(picture)
    for n, caption in enumerate(CAPTIONS):
        pen.rectangle((10 + 160 * n, top, 150 + 160 * n, top + 30), "#e0e0e0", "grey")
        pen.text(
            (20 + 160 * n, top + 7), caption, "black", ImageFont.truetype("DejaVuSans.ttf", 13)
        )
    return picture


def selection(**changes):
    return {
        "screenshot": encoded(buttons()),
        "boundingBox": box(5, 5, 150, 40),
        "stepId": "a",
    } | changes


def decoded(answer):
    return Image.open(io.BytesIO(base64.b64decode(answer["screenshot"])))


def test_capture_is_the_screen_and_the_last_ten_are_kept(client, desktop):
    first = client.ask("POST", "/screen-capture")
    assert decoded(first).tobytes() == desktop.screenshot().tobytes()
    assert (first["width"], first["height"]) == decoded(first).size
    assert datetime.fromisoformat(first["timestamp"]).tzinfo
    assert client.ask("GET", f"/screen-capture/{first['id']}") == first
    options = {"format": "jpeg", "quality": 30, "monitor": 1}
    later = [client.ask("POST", "/screen-capture", options) for _ in range(10)]
    assert decoded(later[0]).format == "JPEG"
    kept = client.ask("GET", "/screen-capture")["captures"]
    assert [each["id"] for each in kept] == [each["id"] for each in reversed(later)]
    client.ask("GET", f"/screen-capture/{first['id']}", status=404)
    for wrong in {"format": "gif"}, {"quality": 0}, {"quality": "90"}, {"monitor": 2}:
        client.ask("POST", "/screen-capture", wrong, 400)


def test_without_a_display_only_captures_fail(folder):
    folder.mkdir()
    with serving(Robot(folder, {})) as client:
        assert "DISPLAY" in client.ask("POST", "/screen-capture", status=503)["error"]
        client.ask("POST", "/visual-embedding", selection())


def test_embedding_is_stored_for_numpy_and_read_back(client):
    address = f"data:image/png;base64,{encoded(buttons())}"
    body = selection(screenshot=address, boundingBox=box(4.6, 5.4, 150.3, 39.8), stepId="step-1")
    made = client.ask("POST", "/visual-embedding", body)
    id = made["embedding_id"]
    assert re.fullmatch(r"emb_step-1_\d{8}_\d{6}", id)
    assert (made["dimension"], made["bounding_box"]) == (512, box(5, 5, 150, 40))
    stored = client.robot.data / "visual_embeddings"
    vector = np.load(stored / f"{id}.npy")
    assert (vector == np.float32(made["embedding"])).all()
    assert np.linalg.norm(vector) == pytest.approx(1)
    assert client.ask("GET", f"/visual-embedding/{id}")["embedding"] == made["embedding"]
    _, headers, png = client.send("GET", f"/api/visual-embedding/{id}/image")
    assert headers["Content-Type"] == "image/png"
    assert png == (stored / made["reference_image"]).read_bytes()
    assert Image.open(io.BytesIO(png)).tobytes() == buttons().crop((5, 5, 155, 45)).tobytes()


def test_ids_made_at_once_differ(client):
    body = selection(boundingBox=box(0, 0, 1, 1), stepId="twin")
    with ThreadPoolExecutor(8) as pool:
        made = pool.map(lambda _: client.ask("POST", "/visual-embedding", body), range(16))
    assert len({each["embedding_id"] for each in made}) == 16


def test_search_finds_a_button_that_moved_grew_and_was_compressed(client):
    for n in range(len(CAPTIONS)):
        body = selection(boundingBox=box(5 + 160 * n, 5, 150, 40), stepId=f"button{n}")
        client.ask("POST", "/visual-embedding", body)
    later = encoded(buttons(top=50).resize((750, 150), Image.LANCZOS), "JPEG")
    for n in (1, 2):
        body = selection(screenshot=later, boundingBox=box(7.5 + 240 * n, 67.5, 225, 60), limit=2)
        best, second = client.ask("POST", "/visual-embedding/search", body)["matches"]
        assert (
            best["embedding_id"].startswith(f"emb_button{n}_") and best["score"] > second["score"]
        )


@pytest.mark.parametrize(
    "changes",
    [
        {"stepId": "../x"},
        {"stepId": "a\n"},
        {"stepId": 3},
        {"screenshot": "not a picture"},
        {"screenshot": ""},
        {"screenshot": encoded(buttons())[:400]},
        {"screenshot": encoded(Image.new("1", (9000, 9000)))},
        {"boundingBox": box(490, 5, 150, 40)},
        {"boundingBox": box(5, 5, -3, 40)},
        {"boundingBox": box(5, 5, 0.2, 40)},
        {"boundingBox": box(1e300, 5, 1e300, 40)},
        {"boundingBox": {"x": 1}},
    ],
    ids=lambda changes: str(changes)[:40],
)
def test_bad_selection_stores_nothing(client, changes):
    before = set(client.robot.data.rglob("*"))
    client.ask("POST", "/visual-embedding", selection(**changes), 400)
    assert set(client.robot.data.rglob("*")) == before


def test_selector_learns_each_kind(client, desktop):
    wards = Wards(desktop, "few_acts")
    wards.restart()
    picture = client.ask("POST", "/screen-capture")["id"]
    seen = json.loads(client.robot.call("see", "--json").stdout)["elements"]

    def around(text, use, **more):
        named = [each for each in seen if each["text"].startswith(text)]
        place = box(*max(named, key=lambda each: each["actionability"])["box"])
        return client.ask(
            "POST", "/targets", {"picture": picture, "boundingBox": place, "use": use} | more
        )

    button = around("Enregistrer", "press")
    assert button["is_the_box"] and button["may_save"] and button["rivals"] == []
    assert around("Code", "field")["target"]["label"]["text"].startswith("Code")
    assert around("Bernard", "line", variable="nom")["target"]["keys"][0]["pattern"] == "{nom}"
    assert "Acte" in around("Acte", "table")["reading"]["headings"]
