"""The think tier, against scripted models: `rpav find --think`, then a run."""

import json

import pytest
from calls import audited
from pictures import BOX, draw_window
from scripted_models import CLOUDS, CUT, REFUSED, SERVICES, pointing, saying, scripted_models, wrap

from demo.robot import Robot

FIRST, SECOND, THIRD = [(x / 400, 74 / 120) for x in (75, 195, 315)]
DECOY = 540, 77


@pytest.fixture
def robot(tmp_path):
    return Robot(tmp_path, {"G_DEBUG": "fatal-warnings"})


@pytest.fixture
def server(robot):
    with scripted_models(robot) as server:
        yield server


@pytest.fixture
def find(robot, server, tmp_path):
    def find(*replies, captions=("Lancer", "Archiver"), options=("--think",), **settings):
        draw_window(["Imprimer", "Archiver"]).save(tmp_path / "taught.png")
        draw_window(captions, scale=2).save(tmp_path / "screen.png")
        server.replies[:] = replies
        robot.environment |= settings
        like = "--like", tmp_path / "taught.png", "--box", BOX
        return robot.call("find", tmp_path / "screen.png", *like, "--json", *options)

    return find


def assert_found(done):
    assert done.returncode == 0, done.stderr
    answer = json.loads(done.stdout)
    assert (answer["tier"], answer["x"], answer["y"]) == (
        "think",
        pytest.approx(150, abs=4),
        pytest.approx(148, abs=4),
    )


def assert_missed(done, words):
    assert (done.returncode, done.stdout) == (3, "")
    assert words in done.stderr
    assert "Zq7" not in done.stderr


def test_a_renamed_button_is_found_and_the_request_logged(robot, server, find):
    assert_found(find(pointing(0.1, FIRST[1])))
    [request] = server.requests
    assert request.body["model"] == "Qwen/Qwen2.5-VL-7B-Instruct-AWQ"
    assert [picture.size for picture in request.pictures] == [(812, 252)]
    [entry] = audited(robot)
    assert (entry["event"], entry["model"]) == ("model asked", request.body["model"])


def test_no_model_is_asked_without_need_or_leave(server, find):
    assert json.loads(find(captions=["Imprimer", "Archiver"]).stdout)["tier"] == "smart"
    assert find(options=()).returncode == 3
    assert server.requests == []


@pytest.mark.parametrize(
    ("captions", "point"),
    [
        (["Lancer", "Archiver"], SECOND),
        (["Lancer", "Archiver"], (0.9, 0.1)),
        (["Lancer", "Archiver", "Transmettre"], THIRD),
        (["Supprimer", "Archiver"], FIRST),
        (["Annuler", "Archiver"], FIRST),
    ],
    ids=["neighbour", "ground", "another-new-one", "harm", "way-back"],
)
def test_a_wrong_point_is_refused(find, captions, point):
    assert_missed(find(pointing(*point), captions=captions), "did not pass the checks")


@pytest.mark.parametrize(
    ("replies", "words"),
    [
        ([pointing(*FIRST, CUT)], "was cut off"),
        ([saying("Zq7, I cannot see it.")], "gave no place"),
        ([saying(None)], "gave no place"),
        ([[1, 2]], "gave no place"),
        ([b"<html>Zq7"], "sent no JSON"),
        ([b" " * 5_000_000], "too long"),
        ([429, 429, pointing(*FIRST)], "status 429"),
        ([307, pointing(*FIRST)], "status 307"),
    ],
    ids=["cut", "prose", "null", "other-json", "html", "endless", "busy", "redirected"],
)
def test_a_bad_answer_is_none(find, replies, words):
    assert_missed(find(*replies, VLM_PROVIDERS="vllm"), words)


def test_a_busy_server_gets_a_second_try(find):
    assert_found(find(429, pointing(*FIRST)))


def test_ollama_follows_a_server_that_hangs(server, find):
    server.shown["qwen3-vl:8b"] = {}
    point = json.dumps({"point_2d": [round(1000 * share) for share in FIRST]})
    assert_found(find(lambda _: server.closing.wait() and 500, saying(point), VLM_TIMEOUT="3"))
    request = server.requests[-1]
    assert (request.body["model"], request.body["stream"]) == ("qwen3-vl:8b", False)
    width, height = request.pictures[0].size
    assert (width % 32, height % 32, 1 << 20 <= width * height <= 2 << 20) == (0, 0, True)


def test_nothing_goes_to_a_cloud_unless_that_is_allowed(server, find):
    server.shown |= {"big:120b-cloud": {}, "innocent": {"remote_host": "https://example.org"}}
    everyone = {"VLM_PROVIDERS": "Ollama, OpenAI, anthropic gemini", **CLOUDS}
    done = find(OLLAMA_MODEL="big:120b-cloud,innocent,unknown", **everyone)
    assert done.stderr.count("VLM_ALLOW_CLOUD is not true") == 5
    assert server.requests == []
    assert_missed(find(VLM_PROVIDERS="vllm", VLLM_MODEL="big-cloud"), "VLM_ALLOW_CLOUD")
    find(VLM_ALLOW_CLOUD="TRUE", **everyone)
    assert [request.service for request in server.requests] == ["ollama"] * 3 + SERVICES[2:]


@pytest.mark.parametrize(
    ("service", "answer", "path", "header"),
    [
        ("openai", '{"mark": 1}', "chat/completions", "Authorization"),
        ("anthropic", '{"mark": 1}', "v1/messages", "x-api-key"),
        (
            "gemini",
            '{"box_2d": [500, 50, 730, 325]}',
            "v1beta/models/gemini-test:generateContent",
            "x-goog-api-key",
        ),
    ],
    ids=SERVICES[2:],
)
def test_cloud_shapes(robot, server, find, service, answer, path, header):
    settings = {"VLM_PROVIDERS": service, "VLM_ALLOW_CLOUD": "true", **CLOUDS}
    assert_found(find(saying(answer), **settings))
    [request] = server.requests
    assert (request.path, len(request.pictures)) == (path, 2)
    assert request.headers[header].endswith(f"key-of-{service}")
    assert "temperature" not in request.body
    assert_missed(find(saying(answer, REFUSED)), "refused")
    assert_missed(find(saying(answer, CUT)), "cut off")
    assert "key-of" not in robot.call("audit").stdout + robot.call("models", "settings").stdout


def test_settings_are_kept_and_checked(robot):
    def settings():
        return robot.call("models", "settings")

    assert "show no picture" in settings().stderr
    assert robot.call("models", "set", "vllm_port= 9001").returncode == 0
    assert ("VLLM_PORT=9001\n" in settings().stdout, settings().stderr) == (True, "")
    for wrong in ["VLLM_PORT=0", "VLM_ALLOW_CLOUD=oui", "VLM_PROVIDERS=x", "VLLM_URL=http://a:b@c"]:
        refused = robot.call("models", "set", wrong)
        assert (refused.returncode, wrong.split("=")[0] in refused.stderr) == (1, True)
    assert robot.call("models", "set", "OPENAI_API_KEY=k").returncode == 2
    assert robot.call("models", "unset", "VLLM_PORT").returncode == 0
    assert "VLLM_PORT=8100\n" in settings().stdout
    robot.environment["VLM_TIMEOUT"] = "soon"
    assert "VLM_TIMEOUT takes" in settings().stderr


def pointing_in(wards, x, y):
    left, top = wards.locate(x, y)
    width, height = wards.desktop.screenshot().size
    wards.point(700, 400)
    return pointing(left / width, top / height)


@pytest.mark.long
def test_a_run_asks_once_and_clicks_nothing_wrong(wards):
    with scripted_models(wards.robot) as server:
        server.replies.append(saying('A grey button,\n"Enregistrer"'))
        wards.learn_form(("Martin", "ab12"))
        assert len(server.requests) == 1
    wards.restart("reworded_form")
    rows = [["Fabre", "cd34"], ["Dumas", "ef56"], ["Leroy", "gh78"]]
    with scripted_models(wards.robot) as server:
        server.replies += [pointing_in(wards, *DECOY)] * 9
        assert (wards.run(rows[0]), wards.saved()) == (["failed"], [])
        assert "did not pass the checks" in wards.robot.report.read_text()
        assert "(ollama) is left alone for now" in wards.robot.report.read_text()

        wards.restart()
        server.requests.clear()
        server.replies[:] = [pointing_in(wards, 185, 197)] * 9
        assert (wards.run(*rows), wards.saved()) == (["done"] * 3, rows)
    reported = wards.robot.reported()[-3:]
    assert [row["steps"][-1]["tier"] for row in reported] == ["think", "fast", "fast"]
    [request] = server.requests
    assert "(A grey button, 'Enregistrer')" in request.body["messages"][0]["content"][1]["text"]
    assert 'it is now called "Transmettre"' in wards.robot.call("review", "task").stdout


@pytest.mark.long
def test_a_harmless_step_is_not_healed_into_a_save(wards):
    wards.learn_form(("Martin", "ab12"))
    document = json.loads(wards.robot.call("show", "task", "--json").stdout)
    document["edges"] = [document["edges"][-1] | {"possible_write": False, "rereads": []}]
    document["edges"][0]["effect"].pop("clears", None)
    wards.file.with_name("task.json").write_text(json.dumps(document))
    assert wards.robot.call("import", "task", wards.file.with_name("task.json")).returncode == 0
    wards.restart("reworded_form")
    with scripted_models(wards.robot) as server:
        server.replies += [pointing_in(wards, 185, 197)] * 9
        done = wards.robot.call(*wards.run_command([["Fabre", "cd34"]]), "--step", "1")
    assert ("may do more than the step did" in done.stdout, wards.saved()) == (True, [])


@pytest.mark.long
def test_measuring_shows_a_wrong_dialect(wards):
    robot = wards.robot
    with scripted_models(robot) as server:
        robot.environment["VLM_PROVIDERS"] = "vllm"
        assert "Record" in robot.call("models", "test").stderr
        wards.learn_form(("Martin", "ab12"))
        server.replies += [pointing_in(wards, 185, 197)] * 2
        right = robot.call("models", "test", "task")
        robot.environment["VLLM_DIALECT"] = "qwen3-vl"
        wrong = robot.call("models", "test")
    assert (right.returncode, "1 of 1 hit" in right.stdout) == (0, True)
    assert (wrong.returncode, "0 of 1 hit" in wrong.stdout) == (3, True)
    assert "dialect" in wrong.stdout


@pytest.mark.long
def test_a_model_may_put_a_message_off_and_never_accept_it(wards):
    wards.learn_form(("Martin", "ab12"))

    def at(caption):
        def reply(request):
            path = wards.desktop.folder / "message.png"
            request.pictures[-1].save(path)
            seen = json.loads(wards.robot.call("see", path, "--json").stdout)["elements"]
            [(x, y, width, height)] = [e["box"] for e in seen if e["text"].lower() == caption]
            return wrap("vllm", json.dumps({"bbox_2d": [x, y, x + width, y + height]}))

        return reply

    with scripted_models(wards.robot) as server:
        wards.robot.environment["VLM_PROVIDERS"] = "vllm"
        for caption, status, saved in ("ok", "failed", 0), ("plus tard", "done", 1):
            wards.restart("nagging_form")
            server.requests.clear()
            server.replies[:] = [at(caption)] * 9
            assert wards.run(["Fabre", "cd34"]) == [status]
            assert (wards.saved(), len(server.requests) > 0) == ([["Fabre", "cd34"]] * saved, True)
