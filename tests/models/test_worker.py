"""The grounding worker through Transformers, on the processor."""

import base64
import io
import json
import sys

from PIL import Image, ImageDraw, ImageFont
from test_grounding import ROOT, by_socket, started_worker
from test_servers import LOOKER, READER
from transformers import (
    AutoTokenizer,
    Qwen2_5_VLConfig,
    Qwen2_5_VLForConditionalGeneration,
    Qwen2_5_VLProcessor,
    Qwen2VLImageProcessor,
    Qwen2VLVideoProcessor,
)

from grounding.worker import Model

TEMPLATE = (
    "{% for message in messages %}{% for part in message.content %}"
    "{{ part.text if part.type == 'text' else '<|vision_start|><|image_pad|><|vision_end|>' }}"
    "{% endfor %}{% endfor %}"
)


def png(picture):
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def test_a_real_model_sees_the_picture_and_leaves_when_told(tmp_path):
    picture = Image.new("RGB", (512, 96), "white")
    ImageDraw.Draw(picture).text((150, 20), "Hospital", "black", ImageFont.load_default(48))
    request = {"prompt": "What word is written?", "max_tokens": 20}
    request["images"] = [base64.b64encode(png(picture)).decode()]
    command = [sys.executable, ROOT / "grounding/worker.py", "--model", LOOKER]
    with started_worker(command, tmp_path) as (path, _):
        assert "hospital" in by_socket(path, json.dumps(request).encode())["text"].lower()
        assert by_socket(path, b'{"action": "ping"}')["loaded"] is True
        assert by_socket(path, b'{"action": "unload"}')["ok"]
        assert by_socket(path, b'{"action": "ping"}')["loaded"] is False


def save_tiny_qwen(folder, most_pixels):
    """InfiGUI-G1's architecture, with random weights."""
    tokenizer = AutoTokenizer.from_pretrained(READER)
    marks = ["<|vision_start|>", "<|vision_end|>", "<|image_pad|>", "<|video_pad|>"]
    tokenizer.add_special_tokens({"additional_special_tokens": marks})
    start, end, image, video = tokenizer.convert_tokens_to_ids(marks)
    small = {"hidden_size": 32, "intermediate_size": 32}
    text = {"num_hidden_layers": 1, "num_attention_heads": 2, "num_key_value_heads": 2}
    rope = {"rope_type": "default", "rope_theta": 1e6, "mrope_section": [2, 3, 3]}
    config = Qwen2_5_VLConfig(
        text_config=small | text | {"vocab_size": len(tokenizer), "rope_parameters": rope},
        vision_config=small | {"depth": 1, "num_heads": 2, "out_hidden_size": 32},
        vision_start_token_id=start,
        vision_end_token_id=end,
        image_token_id=image,
        video_token_id=video,
    )
    Qwen2_5_VLForConditionalGeneration(config).save_pretrained(folder)
    Qwen2_5_VLProcessor(
        Qwen2VLImageProcessor(min_pixels=3136, max_pixels=most_pixels),
        tokenizer,
        Qwen2VLVideoProcessor(),
        chat_template=TEMPLATE,
    ).save_pretrained(folder)


def test_it_tells_the_size_that_its_model_saw(tmp_path):
    save_tiny_qwen(tmp_path, 1003520)
    model = Model(str(tmp_path))
    for sent, seen in ((812, 252), [812, 252]), ((1932, 1092), [1316, 728]):
        answer = model.ground("System", "Where?", [png(Image.new("RGB", sent))], 2)
        assert (answer["seen"], answer["cut"]) == (seen, True)
