"""The local models in the real ONNX Runtime, held against Transformers and RapidOCR.

PP-OCR has its real weights. CLIP and OWLv2 have their own architectures, small and random.
"""

import importlib.util
import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest
import torch
import transformers
import yaml
from PIL import Image, ImageDraw, ImageFont, ImageOps
from rapidocr.ch_ppocr_rec.main import TextRecognizer
from rapidocr.ch_ppocr_rec.utils import CTCLabelDecode
from serving import encoded, serving
from tokenizers import pre_tokenizers, trainers
from torchvision.ops import nms

from demo.robot import BUILD, Robot

ROOT = BUILD.parent
PROBE = BUILD / "tests/vision/local_probe"
RUNTIME = next(Path(onnxruntime.__file__).parent.glob("capi/libonnxruntime.so.*"))
PPOCR = Path(importlib.util.find_spec("rapidocr").origin).parent / "models/PP-OCRv6_rec_small.onnx"
SMALL = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 1}
SMALL["num_attention_heads"] = 2
SIZES = [(1920, 1080), (1366, 768), (500, 1300), (150, 40), (960, 960), (3, 2)]
PHRASES = ["printer icon", "the Save button", "a red cross"]
LEVEL = 1 / 255 / 0.26  # one of a byte's, once normalised

pytestmark = pytest.mark.filterwarnings("ignore")


@pytest.fixture(scope="module", autouse=True)
def built():
    subprocess.run(["ninja", "-C", BUILD, PROBE.relative_to(BUILD)], check=True)


@pytest.fixture
def robot(tmp_path):
    return Robot(tmp_path, {"RPAV_ONNXRUNTIME": str(RUNTIME), "G_DEBUG": "fatal-criticals"})


def call(robot, *arguments, exits=0):
    done = robot.call(*arguments)
    assert done.returncode == exits, done.stderr
    return done


def pull(robot, name, folder, exits=0):
    return call(robot, "models", "pull", name, "--from", folder, exits=exits)


def probe(robot, *arguments):
    done = subprocess.run([PROBE, *arguments], env=robot.environment, capture_output=True)
    assert done.returncode == 0, done.stderr
    return done


def numbers(robot, *arguments):
    lines = probe(robot, *arguments).stdout.splitlines()
    return [[float(word) for word in line.split()] for line in lines]


def screenshot(size, seed=0):
    """Flat colours, sharp edges and text."""
    dice = random.Random(seed)
    picture = Image.new("RGB", size, "#f0ece8")
    pen = ImageDraw.Draw(picture)
    for _ in range(60):
        x, y = dice.randrange(size[0]), dice.randrange(size[1])
        colour = tuple(dice.randbytes(3))
        pen.rectangle((x, y, x + size[0] // 9, y + size[1] // 9), colour, "black")
        pen.text((x + 3, y + 2), "Valider 0048213", "black")
    return picture


def saved(picture, folder):
    picture.save(folder / "picture.png")
    return folder / "picture.png"


def padded(picture):
    side = max(picture.size)
    return ImageOps.expand(picture, (0, 0, side - picture.width, side - picture.height))


class Exported(torch.nn.Module):
    def __init__(self, model, inputs, outputs):
        super().__init__()
        self.model, self.inputs, self.outputs = model, inputs, outputs

    def forward(self, *values):
        answer = self.model(**dict(zip(self.inputs, values, strict=True)))
        return tuple(answer[name] for name in self.outputs)


def export(model, inputs, outputs, path, **options):
    path.parent.mkdir(exist_ok=True)
    names = {"input_names": list(inputs), "output_names": outputs}
    wrapped = Exported(model, list(inputs), outputs).eval()
    torch.onnx.export(wrapped, tuple(inputs.values()), path, dynamo=False, **names, **options)


def make_clip(folder, seed=0, values=512):
    torch.manual_seed(seed)
    config = transformers.CLIPVisionConfig(**SMALL, projection_dim=values, initializer_range=0.2)
    model = transformers.CLIPVisionModelWithProjection(config).eval()
    inputs = {"pixel_values": torch.zeros(1, 3, 224, 224)}
    export(model, inputs, ["last_hidden_state", "image_embeds"], folder / "onnx/vision_model.onnx")
    return model


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clip")
    return folder, make_clip(folder)


@pytest.fixture(scope="module")
def tokenizer():
    """CLIP's, with merges that are learned from the docs."""
    learner = transformers.CLIPTokenizer().backend_tokenizer
    trainer = trainers.BpeTrainer(vocab_size=3000, end_of_word_suffix="</w>", show_progress=False)
    learner.train([str(page) for page in ROOT.glob("docs/*.md")], trainer)
    merges = [tuple(pair) for pair in json.loads(learner.to_str())["model"]["merges"]]
    singles = sorted(pre_tokenizers.ByteLevel.alphabet())
    pieces = singles + [f"{each}</w>" for each in singles] + ["".join(pair) for pair in merges]
    pieces = [*dict.fromkeys(pieces), "<|startoftext|>", "<|endoftext|>"]
    return transformers.CLIPTokenizer({piece: n for n, piece in enumerate(pieces)}, merges)


def queries(tokenizer, phrases):
    given = tokenizer(phrases, padding="max_length", max_length=16, return_tensors="pt")
    mask = given["attention_mask"]
    return {"input_ids": given["input_ids"] * mask, "attention_mask": mask}


@pytest.fixture(scope="module")
def owl(tmp_path_factory, tokenizer):
    folder = tmp_path_factory.mktemp("owl")
    torch.manual_seed(0)
    config = transformers.Owlv2Config(
        text_config=SMALL | {"vocab_size": len(tokenizer)},
        vision_config=SMALL | {"image_size": 960, "patch_size": 48},
        projection_dim=32,
    )
    model = transformers.Owlv2ForObjectDetection(config).eval()
    # As they start, the heads give no box of any size, and no score between 0 and 1.
    for weights in (*model.box_head.parameters(), *model.class_head.parameters()):
        torch.nn.init.normal_(weights, std=0.15)
    torch.nn.init.constant_(model.class_head.logit_shift.bias, -2)
    inputs = queries(tokenizer, PHRASES[:2]) | {"pixel_values": torch.zeros(1, 3, 960, 960)}
    outputs = ["logits", "pred_boxes", "image_embeds"]
    axes = {"input_ids": [0], "attention_mask": [0], "logits": [2]}
    export(model, inputs, outputs, folder / "onnx/model.onnx", dynamic_axes=axes)
    tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"))
    return folder, model


def write_alphabet(folder, alphabet):
    settings = {"PostProcess": {"character_dict": alphabet, "name": "CTCLabelDecode"}}
    (folder / "inference.yml").write_text(yaml.dump(settings, allow_unicode=True), "utf-8")


@pytest.fixture(scope="module")
def ppocr(tmp_path_factory):
    """Laid out as its makers' repository is."""
    folder = tmp_path_factory.mktemp("ppocr")
    shutil.copy(PPOCR, folder / "inference.onnx")
    alphabet = onnx.load(PPOCR).metadata_props[0].value.split("\n")
    write_alphabet(folder, alphabet)
    return folder, alphabet


def test_table_is_that_of_the_real_header():
    check = """
        #include "models/local/ort.h"
        #include <onnxruntime/core/session/onnxruntime_c_api.h>
        #define SAME(a, b) _Static_assert((long)(a) == (long)(b), #a);
        #define CHECK(place, Result, name, ...) \\
            SAME(offsetof(OrtApi, name), place * sizeof(void *)) \\
            SAME(_Generic(((OrtApi *)0)->name, Result (*)(__VA_ARGS__): 1, default: 0), 1)
        RV_ORT_ENTRIES(CHECK)
        SAME(offsetof(RvOrtBase, GetApi), offsetof(OrtApiBase, GetApi))
        SAME(RV_ORT_FLOAT, ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT)
        SAME(RV_ORT_INT64, ONNX_TENSOR_ELEMENT_DATA_TYPE_INT64)
        SAME(RV_ORT_LOG_FATAL, ORT_LOGGING_LEVEL_FATAL)
        SAME(RV_ORT_DEVICE_ALLOCATOR, OrtDeviceAllocator)
        SAME(RV_ORT_DEFAULT_MEMORY, OrtMemTypeDefault)
    """
    command = ["gcc", "-fsyntax-only", f"-I{ROOT}/src", f"-I{sys.prefix}/include", "-xc", "-"]
    subprocess.run(command, input=check, text=True, check=True)


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_pictures_are_prepared_as_transformers_does(robot, tmp_path, size):
    picture = screenshot(size)
    for side, name, processor, given, slack in [
        (224, "bicubic", transformers.CLIPImageProcessorPil(), padded(picture), 1.2 * LEVEL),
        (960, "blurred", transformers.Owlv2ImageProcessorPil(), picture, 0.1 * LEVEL),
    ]:
        raw = probe(robot, "square", saved(picture, tmp_path), str(side), name).stdout
        theirs = processor(given, return_tensors="np")["pixel_values"]
        assert np.abs(np.frombuffer(raw, np.float32) - theirs.ravel()).max() < slack, name


@pytest.mark.parametrize("spelling", [list, " ".join], ids=["pairs", "texts"])
def test_tokens_are_those_of_transformers(robot, tmp_path, tokenizer, spelling):
    file = json.loads(tokenizer.backend_tokenizer.to_str())
    file["model"]["merges"] = [spelling(pair) for pair in file["model"]["merges"]]
    (tmp_path / "tokenizer.json").write_text(json.dumps(file))
    dice = random.Random(1)
    odd = [*"aeé'sÉœ€ 0²½.-!\t\n\u00a0\u00ad🖨打ß", "e\u0301", "'ll", "'re", "ll", "the"]
    texts = dice.sample((ROOT / "docs/architecture.md").read_text("utf-8").splitlines(), 150)
    texts += ["".join(dice.choices(odd, k=dice.randrange(20))) for _ in range(500)]
    ours = numbers(robot, "tokens", tmp_path / "tokenizer.json", *texts)
    assert ours == tokenizer(texts)["input_ids"]


def box_of(picture):
    whole = {"x": 0, "y": 0, "width": picture.width, "height": picture.height}
    return {"screenshot": encoded(picture), "boundingBox": whole, "stepId": "a"}


def clip_vector(model, picture):
    given = transformers.CLIPImageProcessorPil()(padded(picture), return_tensors="pt")
    return torch.nn.functional.normalize(model(**given).image_embeds)[0].detach().numpy()


def test_stored_vectors_follow_the_space_both_ways(robot, tmp_path, clip):
    pictures = [screenshot(size, seed) for seed, size in enumerate([(150, 40), (400, 700)])]
    stored = robot.data / "visual_embeddings"
    with serving(robot) as client:
        made = [client.ask("POST", "/visual-embedding", box_of(each)) for each in pictures]
        ids = [each["embedding_id"] for each in made]
        (stored / f"{ids[0]}.space").unlink()  # as before spaces were noted
        assert client.ask("GET", f"/visual-embedding/{ids[0]}")["space"] == "built-in-image/1"
        spaces = set()
        for folder, model in clip, (tmp_path, make_clip(tmp_path, seed=1)):
            pull(robot, "clip", folder)
            best, _ = client.ask("POST", "/visual-embedding/search", box_of(pictures[1]))["matches"]
            assert (best["embedding_id"], best["score"]) == (ids[1], pytest.approx(1))
            for id, picture in zip(ids, pictures, strict=True):
                vector = np.load(stored / f"{id}.npy")
                assert vector == pytest.approx(clip_vector(model, picture), abs=1e-3)
                read = client.ask("GET", f"/visual-embedding/{id}")
                assert read["embedding"] == pytest.approx(vector)
                spaces.add(read["space"])
        assert len(spaces) == 2 and all(space.startswith("clip-") for space in spaces)

        call(robot, "models", "remove", "clip")
        label = stored / f"{ids[1]}.space"  # as if a kill had come between the two files
        label.write_text(f"built-in-image/1 {'0' * 64}\n")
        for id, first in zip(ids, made, strict=True):
            assert client.ask("GET", f"/visual-embedding/{id}")["embedding"] == first["embedding"]
            assert (np.load(stored / f"{id}.npy") == np.float32(first["embedding"])).all()

        pull(robot, "clip", clip[0])
        os.truncate(robot.data / "models/clip/vision_model.onnx", 1000)
        assert "damaged" in client.ask("GET", f"/visual-embedding/{ids[0]}", status=500)["error"]


def test_where_follows_the_space_both_ways(robot, tmp_path, clip):
    nodes = probe(robot, "screens", tmp_path).stdout.decode().split()

    def where(screen):
        done = robot.call("where", "w", tmp_path / f"{screen}.png", "--json")
        assert done.stdout, done.stderr
        return json.loads(done.stdout), done.stderr

    before = where(1)
    pull(robot, "clip", clip[0])
    answers = [where(screen)[0] for screen in range(4)]
    assert [answer["screen"] for answer in answers] == [*nodes, None, None]
    assert answers[1]["space"]["name"].startswith("clip-")
    assert answers[1]["screens"] != before[0]["screens"]
    robot.environment["RPAV_ONNXRUNTIME"] = str(tmp_path / "absent.so")
    answer, warning = where(1)
    assert answer == before[0] and "goes on without it" in warning
    assert "model unusable" in call(robot, "audit").stdout
    call(robot, "models", "remove", "clip")
    assert where(1) == before


@pytest.mark.parametrize("size", SIZES[:3], ids=str)
def test_boxes_are_those_of_transformers(robot, tmp_path, owl, tokenizer, size):
    pull(robot, "owlv2", owl[0])
    picture = screenshot(size)
    processor = transformers.Owlv2ImageProcessorPil()
    with torch.no_grad():
        answer = owl[1](**processor(picture, return_tensors="pt"), **queries(tokenizer, PHRASES))
    [found] = processor.post_process_object_detection(answer, target_sizes=[size[::-1]])
    boxes, limits = found["boxes"], torch.tensor(size * 2)
    theirs = torch.column_stack(
        [boxes.clamp(min=0).minimum(limits).round(), found["scores"], found["labels"]]
    )[((boxes[:, :2] + boxes[:, 2:]) / 2 < limits[:2]).all(1)]
    kept = theirs[nms(theirs[:, :4], theirs[:, 4], 0.3)].numpy()
    assert 5 < len(kept) < len(theirs) < 400 and len(set(kept[:, 5])) > 1
    ours = np.array(numbers(robot, "detect", saved(picture, tmp_path), *PHRASES))
    assert ours[:, :4] == pytest.approx(kept[:100, :4], abs=1)
    assert ours[:, 4:] == pytest.approx(kept[:100, 4:], abs=1e-3)


def test_words_join_the_elements(robot, tmp_path, owl):
    see = "see", saved(screenshot((400, 300)), tmp_path), "--json"
    assert "models pull owlv2" in call(robot, *see, "--words", "bin", exits=1).stderr
    pull(robot, "owlv2", owl[0])
    own = json.loads(call(robot, *see).stdout)["elements"]
    joined = json.loads(call(robot, *see, *(f"--words={each}" for each in PHRASES)).stdout)
    elements = joined["elements"]
    assert [(each["id"], each["box"]) for each in own] == [
        (each["id"], each["box"]) for each in elements[: len(own)]
    ]
    assert len({each["id"] for each in elements}) == len(elements) > len(own)
    assert all(each["words"] in PHRASES and each["score"] > 0.1 for each in elements[len(own) :])
    for phrases in [" "], ["1" * 15], ["a" * 100_000], ["bin"] * 33:
        refused = call(robot, *see, *(f"--words={each}" for each in phrases), exits=1)
        assert "a few English words" in refused.stderr


def written(*lines, size=(200, 100), points=16):
    picture = Image.new("L", size, "white")
    font = ImageFont.truetype("DejaVuSans.ttf", points)
    ImageDraw.Draw(picture).text((8, 6), "\n".join(lines), "black", font, spacing=14)
    return picture


def test_lines_are_read_as_rapidocr_does(robot, tmp_path, ppocr):
    pull(robot, "ppocr", ppocr[0])
    session = onnxruntime.InferenceSession(PPOCR)
    reference = TextRecognizer.__new__(TextRecognizer)
    reference.rec_image_shape = 3, 48, 320
    for text in "7", "0011800", "Séjour F2600731 : 1 245,10 €":
        line = np.array(written(text, size=(20 + 18 * len(text), 48), points=28))
        line.tofile(tmp_path / "line")
        [ours] = numbers(robot, "read", tmp_path / "line")
        given = reference.resize_norm_img(np.dstack([line] * 3), max(line.shape[1], 320) / 48)
        [chances] = session.run(None, {"x": given[None]})
        [(theirs, score)], _ = CTCLabelDecode(list(ppocr[1]))(chances)
        assert "".join(chr(int(each)) for each in ours[::2]) == theirs
        assert theirs.replace(" ", "") == text.replace(" ", "")
        assert np.mean(ours[1::2]) == pytest.approx(score, abs=1e-4)


def test_second_reader_takes_votes_away_and_never_gives_any(robot, tmp_path, ppocr):
    picture = saved(written("0048213", "0051166", "Martin"), tmp_path)
    asked = "votes", picture, "0048213", "0051166", "Martin", "0048273"
    alone = numbers(robot, *asked)
    assert [len(places) for places in alone] == [1, 1, 1, 0]
    pull(robot, "ppocr", ppocr[0])
    assert numbers(robot, *asked) == alone
    # A model that reads "1" as "7" for sure.
    shutil.copy(PPOCR, tmp_path / "inference.onnx")
    write_alphabet(tmp_path, [{"1": "7", "7": "1"}.get(each, each) for each in ppocr[1]])
    pull(robot, "ppocr", tmp_path)
    assert numbers(robot, *asked) == [[0], [0], alone[2], []]
    os.truncate(robot.data / "models/ppocr/inference.onnx", 1000)
    assert numbers(robot, *asked) == alone
    assert probe(robot, *asked).stderr.count(b"goes on without it") == 1


def test_one_contested_twin_takes_the_other_with_it(robot, tmp_path, ppocr):
    """The model takes a small "k" for a "7", and so contests only the second line."""
    asked = "votes", saved(written("ABK4821", "abk4821"), tmp_path), "ABK4821"
    [alone] = numbers(robot, *asked)
    assert len(alone) == 2 and all(alone)
    shutil.copy(PPOCR, tmp_path / "inference.onnx")
    write_alphabet(tmp_path, [{"k": "7"}.get(each, each) for each in ppocr[1]])
    pull(robot, "ppocr", tmp_path)
    assert numbers(robot, *asked) == [[0, 0]]


def test_another_model_is_not_installed(robot, tmp_path, clip, owl, ppocr):
    make_clip(tmp_path, values=768)
    assert "not the numbers" in pull(robot, "clip", tmp_path, exits=1).stderr
    shutil.copy(PPOCR, tmp_path / "onnx/vision_model.onnx")
    assert "invalid dimensions" in pull(robot, "clip", tmp_path, exits=1).stderr
    os.truncate(tmp_path / "onnx/vision_model.onnx", 100_000)
    assert "parsing failed" in pull(robot, "clip", tmp_path, exits=1).stderr
    shutil.copy(clip[0] / "onnx/vision_model.onnx", tmp_path / "model.onnx")
    shutil.copy(owl[0] / "tokenizer.json", tmp_path)
    assert 'no input named "input_ids"' in pull(robot, "owlv2", tmp_path, exits=1).stderr
    shutil.copy(PPOCR, tmp_path / "inference.onnx")
    write_alphabet(tmp_path, ppocr[1][1:])
    assert "not the numbers" in pull(robot, "ppocr", tmp_path, exits=1).stderr
    listed = json.loads(call(robot, "models", "list", "--json").stdout)
    assert {model["state"] for model in listed} == {"absent"}


def test_broken_runtime_is_told(robot, tmp_path, clip):
    pull(robot, "clip", clip[0])
    assert "ok   model clip" in call(robot, "doctor").stdout
    (tmp_path / "cut.so").write_bytes(RUNTIME.read_bytes()[:1_000_000])
    old = "static void *api(void) { return 0; } void *base[] = { api };"
    old += "void *OrtGetApiBase(void) { return base; }"
    command = ["gcc", "-shared", "-fPIC", "-xc", "-o", tmp_path / "old.so", "-"]
    subprocess.run(command, input=old, text=True, check=True)
    for library, cause in [
        (tmp_path / "cut.so", "loading it crashes"),
        (tmp_path / "old.so", "too old"),
        ("libm.so.6", "OrtGetApiBase"),
    ]:
        robot.environment["RPAV_ONNXRUNTIME"] = str(library)
        assert cause in call(robot, "models", "list").stdout
