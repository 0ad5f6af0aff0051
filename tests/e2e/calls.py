"""Calls of rpav that must end as the test expects, and what they leave to read."""

import json


def call(robot, *arguments, exits=0, typed=""):
    """All that it says, on both its outputs."""
    done = robot.call(*arguments, typed=typed)
    assert done.returncode == exits, done.stdout + done.stderr
    return done.stdout + done.stderr


def printed(robot, *arguments):
    """Its standard output alone."""
    done = robot.call(*arguments)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def json_lines(robot, *arguments):
    return [json.loads(line) for line in printed(robot, *arguments).splitlines()]


def audited(robot):
    return json_lines(robot, "audit")
