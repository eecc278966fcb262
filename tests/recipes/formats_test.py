"""Each format against its consumer's rules."""

import json
import os
import re
import shutil
import subprocess
from urllib.parse import unquote

from games import DOUBTFUL, PLAYER, ROOT, GameTest, script, workflow_commands

FORMATS = ("full", "concise", "json", "sarif", "github", "gitlab")
AWKWARD_FOLDER = 'src/main/kotlin/a "b",c%0A::<d>\n::error::e\r\x1b[31m é'
AWKWARD_NAME = '`100%0A {0} "q" ##[error]x \x1b[31m\x9b`'


def with_replacements(text, replacements):
    """Applies one file's SARIF replacements, whose columns count code points after any byte order mark."""
    starts = [int(text.startswith("\ufeff"))] + [end.end() for end in re.finditer("\r\n|\r|\n", text)]

    def offset(region, side):
        return starts[region[side + "Line"] - 1] + region[side + "Column"] - 1

    for replacement in sorted(replacements, key=lambda one: offset(one["deletedRegion"], "start"))[::-1]:
        region = replacement["deletedRegion"]
        text = (
            text[: offset(region, "start")]
            + replacement["insertedContent"]["text"]
            + text[offset(region, "end") :]
        )
    return text


class Formats(GameTest):
    def check(self, format, *more, launcher=()):
        words = (*launcher, "gdjls", "check", "--output-format", format, *more)
        return self.call(*words, status=None, stderr=subprocess.DEVNULL)

    def write_many_faults(self):
        """Every conformance source in one game, with a scene and a finding about the whole module."""
        for case in (ROOT / "tests/conformance/cases").iterdir():
            for language in (case / "src/main").iterdir():
                shutil.copytree(language, self.game / "src/main" / language.name / case.name)
        self.write(AWKWARD_FOLDER + "/Door.kt", script(f"@Export private var {AWKWARD_NAME} = 1", "Door"))
        self.write("project.godot", "")
        self.write("level.tscn", "not a scene\n")
        self.write("gdjls.json", '{"severities": {"never-built": "warning"}}')

    def test_sarif_fits_its_schema_and_code_scanning(self):
        self.write_many_faults()
        self.check("sarif", "--output-file", "out.sarif")
        self.call(
            "check-jsonschema",
            "--regex-variant",
            "python",
            "--schemafile",
            os.environ["SARIF_SCHEMA"],
            "out.sarif",
        )
        (run,) = json.loads((self.game / "out.sarif").read_bytes())["runs"]
        rules = run["tool"]["driver"]["rules"]
        for rule in rules:
            self.assertTrue(rule["help"]["text"], rule["id"])
            for key in ("shortDescription", "fullDescription"):
                self.assertIn(len(rule[key]["text"]), range(1, 1025), rule["id"])
        self.assertGreater(len({result["ruleId"] for result in run["results"]}), 20)
        for result in run["results"]:
            self.assertEqual(rules[result["ruleIndex"]]["id"], result["ruleId"])
            self.assertLessEqual(len(result["relatedLocations"]), 100)
            for location in result["locations"] + result["relatedLocations"]:
                uri = location["physicalLocation"]["artifactLocation"]["uri"]
                self.assertRegex(uri, r"\A[\w%/.~-]+\Z")
                self.assertTrue((self.game / unquote(uri)).is_file(), uri)

    def test_sarif_fixes_do_what_fix_does(self):
        faults = ("/* 漢😀é */ " + DOUBTFUL, "\t@Export lateinit var spawn: Vector2")
        texts = [script(fault) for fault in faults]
        texts += ["\ufeff" + text.replace("\n", "\r\n") for text in texts]
        texts.append("\ufeff" + script(DOUBTFUL).replace("\n", "; ", 3).replace("{\n", "{ "))
        for text in texts:
            with self.subTest(text):
                self.write(PLAYER, text)
                (result,) = json.loads(self.check("sarif"))["runs"][0]["results"]
                (change,) = result["fixes"][0]["artifactChanges"]
                self.check("concise", "--fix", "--unsafe-fixes")
                fixed = (self.game / change["artifactLocation"]["uri"]).read_bytes().decode()
                self.assertNotEqual(fixed, text)
                self.assertEqual(with_replacements(text, change["replacements"]), fixed)

    def test_github_gets_one_annotation_for_each_finding(self):
        self.write_many_faults()
        findings = json.loads(self.check("json"))["findings"]
        commands = workflow_commands(self.check("github"))
        self.assertEqual(len(commands), len(findings))
        for (level, properties, message), finding in zip(commands, findings):
            self.assertEqual(level, finding["severity"].replace("info", "notice"))
            self.assertEqual(int(properties["line"]), finding["line"])
            self.assertEqual("col" in properties, properties["line"] == properties["endLine"])
            self.assertTrue((self.game / properties["file"].replace("\\x1b", "\x1b")).is_file(), properties)
            if finding["message"].isprintable():
                self.assertTrue(message.endswith(finding["message"]), message)

    def test_gitlab_gets_every_key_that_it_needs(self):
        self.write_many_faults()
        issues = json.loads(self.check("gitlab"))
        self.assertEqual(
            len({issue["fingerprint"] for issue in issues}), len(json.loads(self.check("json"))["findings"])
        )
        for issue in issues:
            self.assertTrue(issue["description"] and issue["check_name"])
            self.assertIn(issue["severity"], ("info", "minor", "major", "critical", "blocker"))
            self.assertNotRegex(issue["location"]["path"], r"\A\.{0,2}/")
            self.assertTrue((self.game / issue["location"]["path"]).is_file(), issue)
            self.assertGreaterEqual(issue["location"]["lines"]["begin"], 1)

    def test_no_command_gives_orders_to_a_runner_or_a_terminal(self):
        before = self.scratch / "before"
        shutil.copytree(self.game, before)
        members = f"@Export var {AWKWARD_NAME} = 1\n@Export private var {AWKWARD_NAME[:-1]}2` = 1"
        self.write(AWKWARD_FOLDER + "/Door.kt", script(members, "Door"))
        commands = [("check", "--output-format", format) for format in FORMATS if format != "github"]
        for words in (("report", "--all"), ("explain", "Door"), ("status",), ("diff", before, ".")):
            commands += [words, (*words, "--output-format", "json")]
        commands.append(("check", AWKWARD_FOLDER + "/Gone.kt"))
        for words in commands:
            with self.subTest(words):
                output = self.call("gdjls", *words, status=2 if words is commands[-1] else None)
                self.assertEqual(workflow_commands(output), [])
                self.assertNotRegex(output, "[\r\x1b\x7f-\x9f]")

    def test_the_output_is_the_same_on_one_core(self):
        self.write_many_faults()
        one_core = ("taskset", "--cpu-list", str(min(os.sched_getaffinity(0))))
        for format in FORMATS:
            self.assertTrue(self.check(format) == self.check(format, launcher=one_core), format)
