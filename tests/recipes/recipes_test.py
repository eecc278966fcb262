"""The recipes, as they are in the repository. No CI service runs here, so their shell is run directly."""

import json
import os
import re
import shutil
from pathlib import Path

import yaml
from games import BROKEN, DOUBTFUL, PLAYER, RECIPES, ROOT, SOUND, GameTest, script, workflow_commands

GDJLS = Path(shutil.which("gdjls"))


class GitHub(GameTest):
    ACTION = yaml.safe_load((ROOT / "action.yml").read_text())

    def run_action(self, status, cwd=None, **given):
        inputs = {name: one["default"] for name, one in self.ACTION["inputs"].items()} | {
            "executable": str(GDJLS)
        }
        inputs |= {name.replace("_", "-"): value for name, value in given.items()}
        build, check = self.ACTION["runs"]["steps"]
        self.assertEqual(build["if"], "inputs.executable == ''")
        shell = ("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c")
        runner = {
            "GITHUB_ACTION_PATH": str(ROOT),
            "GITHUB_WORKSPACE": str(cwd or self.game),
            "RUNNER_TEMP": str(self.scratch),
        }
        if not inputs["executable"]:
            self.call(*shell, build["run"], **runner)
        env = {
            key: inputs[re.fullmatch(r"\$\{\{ inputs\.(\S+) }}", value)[1]]
            for key, value in check["env"].items()
        }
        return self.call(*shell, check["run"], status=status, cwd=cwd, **runner, **env)

    def test_the_linters_accept_the_action_and_the_workflows(self):
        self.call("check-jsonschema", "--builtin-schema", "vendor.github-actions", ROOT / "action.yml")
        self.write("action.yml", (ROOT / "action.yml").read_text())
        for recipe in RECIPES.glob("github-*.yml"):
            # As a local action, its inputs are checked too.
            self.write(
                f".github/workflows/{recipe.name}", recipe.read_text().replace("OWNER/gdjls@REVISION", "./")
            )
        self.call("actionlint")
        for step in self.ACTION["runs"]["steps"]:
            self.assertNotIn("${{", step["run"])
            self.write("step.sh", step["run"])
            self.call("shellcheck", "--shell=bash", "--exclude=SC2164", "step.sh")  # The runner sets -e.

    def test_it_builds_gdjls_when_none_is_named(self):
        # With the objects already there, make has nothing to compile.
        (self.scratch / "gdjls").symlink_to(GDJLS.parent)
        self.assertIn("0 errors", self.run_action(0, executable=""))

    def test_it_annotates_and_fails_as_asked(self):
        self.write(PLAYER, script(DOUBTFUL))
        ((level, properties, _),) = workflow_commands(self.run_action(0))
        self.assertEqual((level, properties["file"]), ("warning", PLAYER))
        self.run_action(1, error_on_warning="true")
        self.run_action(2, error_on_warning="yes")
        self.run_action(2, path="no where")
        self.write(PLAYER, script(BROKEN))
        self.run_action(1, sarif_file="out/a b.sarif")
        (result,) = json.loads((self.game / "out/a b.sarif").read_text())["runs"][0]["results"]
        self.assertEqual(result["level"], "error")

    def test_it_compares_with_a_commit_that_it_has_to_fetch(self):
        (self.game / "my game").mkdir()
        for name in ("src", "build.gradle.kts"):
            (self.game / name).rename(self.game / "my game" / name)
        base = self.commit()
        self.write("my game/" + PLAYER, script(""))
        self.commit()
        clone = self.shallow_clone()
        for path in ("my game", "."):
            self.assertIn("`mana` is gone", self.run_action(1, cwd=clone, path=path, diff_base=base))
        self.assertIn("No differences", self.run_action(0, cwd=clone, diff_base="HEAD"))
        self.run_action(128, cwd=clone, diff_base="no-such-branch")
        self.assertEqual(len(self.call("git", "worktree", "list", cwd=clone).splitlines()), 1)


class GitLab(GameTest):
    RECIPE = RECIPES / "gitlab-ci.yml"

    def run_job(self, name, status, cwd, **env):
        jobs = yaml.safe_load(self.RECIPE.read_text())
        job = jobs[jobs[name]["extends"]] | jobs[name]
        env |= job["variables"] | {
            "GDJLS_URL": GDJLS.as_uri(),
            "CI_PROJECT_DIR": str(cwd),
            "TMPDIR": str(self.scratch),
        }
        lines = "\n".join(job["before_script"] + job["script"])
        return job, self.call("bash", "-eo", "pipefail", "-c", lines, status=status, cwd=cwd, **env)

    def test_it_fits_the_schema(self):
        self.call("check-jsonschema", "--builtin-schema", "vendor.gitlab-ci", self.RECIPE)

    def test_a_failing_check_still_leaves_its_report(self):
        self.run_job("gdjls-check", 0, self.game)
        self.write(PLAYER, script(BROKEN))
        job, _ = self.run_job("gdjls-check", 1, self.game)
        (issue,) = json.loads((self.game / job["artifacts"]["reports"]["codequality"]).read_text())
        self.assertEqual(issue["location"]["path"], PLAYER)

    def test_a_breaking_merge_request_fails(self):
        base = self.commit()
        for members, status, line in (
            (SOUND + "\n@Export var life = 1", 0, "`life` is new"),
            ("", 1, "`mana` is gone"),
        ):
            self.write(PLAYER, script(members))
            self.commit()
            _, log = self.run_job(
                "gdjls-diff", status, self.shallow_clone(), CI_MERGE_REQUEST_DIFF_BASE_SHA=base
            )
            self.assertIn(line, log)


class PreCommit(GameTest):
    def install(self, hook):
        hooks = self.scratch / "hooks"
        self.call("git", "init", "--quiet", hooks)
        shutil.copy(ROOT / ".pre-commit-hooks.yaml", hooks)
        revision = self.commit(cwd=hooks)
        config = (RECIPES / "pre-commit-config.yaml").read_text().replace("id: gdjls", "id: " + hook)
        self.write(
            ".pre-commit-config.yaml",
            config.replace("GDJLS_GIT_URL", str(hooks)).replace("GDJLS_REVISION", revision),
        )
        self.env["PRE_COMMIT_HOME"] = str(self.scratch / "cache")
        self.call("pre-commit", "install")

    def test_it_stops_a_commit_with_an_error(self):
        self.install("gdjls")
        self.write("src/test/kotlin/PlayerTest.kt", "class PlayerTest\n")
        self.commit()
        self.write(PLAYER, script(BROKEN))
        self.assertIn(
            "error[unsupported-property-type]",
            self.call("git", "commit", "--all", "--message", "Break", status=1),
        )

    def test_the_whole_project_shows_what_a_deletion_breaks(self):
        self.install("gdjls-project")
        self.write("project.godot", "")
        self.write("src/main/kotlin/Door.kt", script("", "Door"))
        self.write(
            "level.tscn",
            f'[gd_scene format=3]\n[ext_resource type="Script" path="res://{PLAYER}" id="1"]\n'
            '[node name="Level" type="Node"]\nscript = ExtResource("1")\n',
        )
        self.commit()
        (self.game / PLAYER).unlink()
        self.assertIn(
            "error[missing-script]", self.call("git", "commit", "--all", "--message", "Delete", status=1)
        )


class Gradle(GameTest):
    def test_check_runs_gdjls(self):
        # The Godot plugin is not needed to run the task, so gdjls.json stands in for it.
        self.write("settings.gradle.kts", "")
        self.write("gdjls.json", '{"target": "0.17"}')
        self.write("build.gradle.kts", "plugins { base }\n" + (RECIPES / "gdjls.gradle.kts").read_text())
        gradle = (os.environ["GRADLE"], "--offline", "--console=plain", "--configuration-cache")
        self.addCleanup(self.call, os.environ["GRADLE"], "--stop")
        self.assertIn("0 errors", self.call(*gradle, "check", f"-Pgdjls={GDJLS}"))
        self.write(PLAYER, script(BROKEN))
        self.assertIn("error[unsupported-property-type]", self.call(*gradle, "check", status=1))
