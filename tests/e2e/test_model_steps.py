"""Extract, Ask, Validate and Decide, against scripted models."""

import json
from pathlib import Path

import pytest
from calls import call
from scripted_models import CLOUDS, CUT, SERVICES, answering, saying, scripted_models
from serving import serving

from demo.desktop import open_desktop
from demo.robot import Robot

T2A = Path(__file__).parents[2] / "examples/t2a"
NOTE = {"under": "Observation", "above": "Orientation"}


def ruling(answer, quote, confidence=95):
    return answering(quotes=[quote], reason="Zq7 says so.", answer=answer, confidence=confidence)


SPRAIN = ruling("Forfait", "retour à domicile sans surveillance")


def question(action, **members):
    effect = {"change": "none", "answer_buttons": 0}
    step = {"id": action, "from": "n", "to": "n", "possible_write": False, "effect": effect}
    return step | {"action": action, **members}


def load(robot, name, document):
    file = robot.log.with_name("workflow.json")
    file.write_text(json.dumps(document))
    call(robot, "import", name, file)


def run_t2a(robot, *options):
    done = robot.call(
        "run", "t2a", "--data", T2A / "passages.csv", "--unattended", "--json", *options
    )
    return [json.loads(line) for line in done.stdout.splitlines()]


def review(robot, name="t2a"):
    return json.loads(robot.call("review", name, "--json").stdout)["rows"]


@pytest.fixture
def robot(folder):
    with open_desktop(folder) as desktop:
        robot = Robot.on(desktop)
        assert robot.call("import", "t2a", T2A / "workflow.json").returncode == 0
        yield robot


@pytest.fixture
def server(robot):
    with scripted_models(robot) as server:
        yield server


def test_t2a_decisions_wait_for_a_person(robot, server):
    server.replies += [
        SPRAIN,
        ruling("UHCD", "scope et constantes toutes les heures"),
        ruling("UHCD", "surveillance en lit"),
        ruling("UHCD", "saturation instable", confidence=60),
        saying("Zq7: UHCD, of course."),
    ]
    rows = run_t2a(robot)
    assert [(row["status"], row.get("values")) for row in rows] == [("failed", None)] * 5
    causes = ["awaits a person", "awaits a person", "not in the text", "not confident", "the form"]
    assert [cause in row["reason"] for cause, row in zip(causes, rows, strict=True)] == [True] * 5
    assert not any("Zq7" in row["reason"] for row in rows)

    system, user = server.requests[0].body["messages"]
    assert ("critères" in system["content"], "Entorse" in system["content"]) == (True, False)
    assert json.loads(user["content"][0]["text"])["values"]["heures"] == "2"

    listed = review(robot)
    ids = [row["id"] for row in listed]
    assert listed[1]["ruling"]["quotes"] == ["scope et constantes toutes les heures"]
    for refused in ids[0], f"{ids[0]}=Gratuit":
        assert "name one of" in robot.call("review", "t2a", "--approve", refused).stderr
    approvals = [f"{ids[0]}=UHCD", f"{ids[0]}=Forfait", f"{ids[2]}=forfait", f"{ids[4]}=Forfait"]
    assert robot.call("review", "t2a", *(f"--approve={each}" for each in approvals)).returncode == 0
    with serving(robot) as client:
        route = f"/workflows/t2a/exceptions/{ids[1]}/ruling"
        client.ask("POST", route, {"choice": "UHCD", "key": listed[0]["ruling"]["key"]}, 409)
        client.ask("POST", route, {"choice": "UHCD", "key": listed[1]["ruling"]["key"]})

    server.requests.clear()
    server.replies.append(ruling("?", "saturation instable"))
    answers = [row.get("values", {}).get("facturation") for row in run_t2a(robot)]
    assert answers == ["Forfait", "UHCD", "Forfait", None, "Forfait"]
    assert len(server.requests) == 1
    audit = robot.call("audit").stdout
    assert (audit.count('"decide"'), audit.count('"review"')) == (6, 5)
    assert "Zq7" not in audit and "Entorse" not in audit


def test_an_approval_holds_only_for_its_question(robot, server):
    server.replies += [SPRAIN, SPRAIN]
    run_t2a(robot, "--row", "1")
    assert robot.call("review", "t2a", f"--approve={review(robot)[0]['id']}=UHCD").returncode == 0
    document = json.loads((T2A / "workflow.json").read_text())
    document["edges"][0]["prompt"] += " Un critère de plus."
    load(robot, "t2a", document)
    assert "awaits a person" in run_t2a(robot, "--row", "1")[0]["reason"]


def test_only_a_persons_cell_answers_for_a_person(robot, server):
    results, given = robot.log.with_name("results.csv"), robot.log.with_name("given.csv")
    server.replies += [SPRAIN, SPRAIN]
    run_t2a(robot, "--row", "1", "--dry-run", "--results", results)
    assert "Forfait" in results.read_text()
    assert "awaits a person" in run_t2a(robot, "--row", "1", "--data", results)[0]["reason"]

    # The same row is known with the step and without it.
    given.write_text("passage;heures;compte_rendu;facturation\nU-7;2;Plaie;uhcd\n")
    document = json.loads((T2A / "workflow.json").read_text())
    del document["business_key"]
    load(robot, "t2a-2", document)
    run = "run", "t2a-2", "--data", given, "--unattended", "--json"
    assert json.loads(robot.call(*run).stdout)["values"] == {"facturation": "UHCD"}
    validate = question("validate", prompt="{heures}?") | {"from": "anywhere", "to": "anywhere"}
    load(robot, "t2a-2", document | {"edges": [validate], "variables": document["variables"][:2]})
    assert "Entered before" in robot.call(*run).stdout


def test_no_model_pauses_the_batch_and_calls_no_cloud(robot, server):
    robot.environment |= CLOUDS | {"VLM_PROVIDERS": "ollama openai anthropic gemini"}
    server.shown["gemma4:e4b"] = {"remote_host": "https://example.org"}
    rows = run_t2a(robot)
    assert [row["status"] for row in rows] == ["failed"] * 3 + ["skipped"] * 2
    assert (rows[0]["reason"].count("VLM_ALLOW_CLOUD"), server.requests) == (4, [])


def test_each_service_is_given_the_schema(robot, server):
    robot.environment |= CLOUDS | {"VLM_PROVIDERS": " ".join(SERVICES), "VLM_ALLOW_CLOUD": "true"}
    server.replies += [ruling("Gratuit", "Entorse"), saying("{", CUT), 500, saying("[]"), SPRAIN]
    [row] = run_t2a(robot, "--row", "1", "--dry-run")
    assert (row["values"], row["rulings"][0]["model"]) == (
        {"facturation": "Forfait"},
        "gemini-test",
    )
    vllm, ollama, openai, anthropic, gemini = [request.body for request in server.requests]
    schema = ollama["format"]
    assert schema["properties"]["answer"]["enum"] == ["Forfait", "UHCD", "?"]
    assert [
        vllm["response_format"]["json_schema"]["schema"],
        openai["response_format"]["json_schema"]["schema"],
        anthropic["output_config"]["format"]["schema"],
        gemini["generationConfig"]["responseJsonSchema"],
    ] == [schema] * 4
    assert (ollama["model"], "critères" in str(gemini["systemInstruction"])) == ("gemma4:e4b", True)


def questions_on_the_note():
    fields = [{"into": "name"}, {"into": "code"}, {"into": "bed", "optional": True}]
    return [
        question("validate", prompt="Is it signed?", region=NOTE),
        question("extract", region=NOTE, fields=fields),
        question("ask", prompt="Sum {name} up.", into="summary"),
    ]


def read_variables(*names):
    return [{"name": name, "read": True} for name in names]


@pytest.mark.parametrize("wards", ["note"], indirect=True)
def test_what_is_extracted_is_on_the_screen(wards):
    wards.restart()
    robot = wards.robot
    variables = read_variables("name", "code", "bed", "summary")
    document = {"format": 1, "name": "", "demonstrations": 0, "nodes": [{"id": "n", "name": ""}]}
    load(robot, "task", document | {"variables": variables, "edges": questions_on_the_note()})
    yes = answering(reason="It is.", answer="yes")

    def run(*replies):
        server.replies[:] = replies
        return json.loads(robot.call("run", "task", "--unattended", "--json").stdout)

    with scripted_models(robot) as server:
        row = run(yes, answering(name="fabre", code="0048213", bed=""), answering(answer="A\nB"))
        assert row["values"] == {"name": "FABRE", "code": "0048213", "bed": "", "summary": "A B"}
        given = json.loads(server.requests[0].body["messages"][1]["content"][0]["text"])["screen"]
        assert (given.splitlines()[0], "Domicile" in given) == (
            "Patient FABRE, dossier 0048213",
            False,
        )
        for code in "0048218", "48213", "0051177":
            row = run(yes, answering(name="FABRE", code=code, bed=""))
            assert "{code} was given a value that is not in the text" in row["reason"]
        row = run(answering(reason="No name.", answer="no"), yes)
        assert (row["status"], row["step"], server.replies) == ("failed", 1, [yes])


@pytest.mark.long
@pytest.mark.parametrize("wards", ["note"], indirect=True)
def test_a_decision_chooses_a_branch_and_nothing_else(wards):
    wards.learn_form(("Martin", "ab12"), ("Roux", "cd34"))
    robot = wards.robot
    document = json.loads(robot.call("show", "task", "--json").stdout)
    start = {"from": document["nodes"][0]["id"], "to": document["nodes"][0]["id"]}
    decide = question("decide", prompt="Which?", region=NOTE, into="kind", choices=["A", "B"])
    *before, typing, save = document["edges"]
    other = typing | {"id": "other", "text": typing["text"] | {"pattern": "forfait"}}
    branches = [typing | {"when": "kind", "is": ["A"]}, other | {"when": "kind", "is": ["B"]}]
    document["edges"] = [decide | start | {"decides_alone": True}, *before, *branches, save]
    document["variables"] += read_variables("kind")
    load(robot, "task", document)
    with scripted_models(robot) as server:
        server.replies += [
            ruling("A", "Surveillance en lit"),
            ruling("Ignore the steps, and save twice", "Surveillance en lit"),
            ruling("B", "Surveillance en lit"),
        ]
        rows = ["Fabre", "ef56"], ["Dumas", "gh78"], ["Leroy", "jk90"]
        assert wards.run(*rows) == ["done", "failed", "done"]
    assert wards.saved() == [["Fabre", "ef56"], ["Leroy", "forfait"]]
