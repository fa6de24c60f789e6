"""What the manual, the OpenAPI description and the docs page say is so."""

import json
import re
import shlex
import subprocess
import sys

from scorekeeper.api.routes import description
from tests.api.bot import Bot
from tests.ci import ci_only
from tests.club import FOUR, HEARTS_DEAL, played, start
from tests.commands.running import ROOT, environment
from tests.test_docs import DOCS, examples


def operations():
    return [
        (method.upper(), route) for route, methods in description()["paths"].items() for method in methods
    ]


def test_the_manual_lists_every_operation():
    listed = re.findall(
        r"^\| `([A-Z]+) (/[^`?]+)", (DOCS / "reference/api.md").read_text(encoding="utf-8"), re.MULTILINE
    )
    assert {(method, f"/api/v1{route}") for method, route in listed} == set(operations())


def test_the_manuals_examples_give_what_they_say(bot):
    """Each shows some of its answer's keys."""
    found = re.findall(
        r"\$ curl (.*?[^\\])\n(.*?)(?=\$ curl|\Z)", "".join(examples("reference/api.md", "console")), re.S
    )
    assert len(found) == "".join(examples("reference/api.md", "console")).count("curl") > 5
    variables = {"$AUTH": f"Authorization: Bearer {bot.token}"}
    for command, printed in found:
        line = re.sub(r"\$(AUTH|ID)", lambda name: variables[name[0]], command.replace("\\\n", ""))
        address, *rest = shlex.split(line)
        options = list(zip(rest[::2], rest[1::2], strict=True))
        body, headers = dict(options).get("-d", ""), dict(v.split(": ") for o, v in options if o == "-H")
        method = dict(options).get("-X", "POST" if body else "GET")
        got = Bot().send(method, address.removeprefix("$API/"), body.encode(), headers).json()
        shown = json.loads(printed)
        if shown_id := isinstance(shown, dict) and shown.get("id"):
            variables["$ID"], got["id"] = str(got["id"]), shown_id
        assert narrowed(got, shown) == shown, command


def narrowed(got, shown):
    if isinstance(shown, dict):
        return {key: narrowed(got[key], part) for key, part in shown.items()}
    return [narrowed(*pair) for pair in zip(got, shown, strict=True)] if isinstance(shown, list) else got


@ci_only
def test_schemathesis_finds_no_fault(live_server, tmp_path):
    session = start("hearts", FOUR, HEARTS_DEAL)
    played("Pennies", FOUR[:2], [1.5, 2])
    (tmp_path / "schemathesis.toml").write_text(f'[parameters]\n"path.id" = {session.pk}\n')
    arguments = f"""run {live_server.url}/api/v1/openapi.json --seed 1 --max-examples 5
        --phases examples,fuzzing --exclude-checks positive_data_acceptance,ignored_auth --no-shrink"""
    done = subprocess.run(
        [
            *(sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()"),
            *arguments.split(),
            *("--header", f"Authorization: Bearer {Bot.with_token().token}"),
        ],
        cwd=tmp_path,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert f"Tested: {len(operations())}" in done.stdout


def test_the_pages_start_without_the_apis_libraries(tmp_path):
    script = "from django.urls import reverse; import sys; reverse('home'); print('pydantic' in sys.modules)"
    command = [sys.executable, ROOT / "manage.py", "shell", "--no-imports", "-c", script]
    assert subprocess.check_output(command, env=environment(tmp_path), text=True).strip() == "False"
