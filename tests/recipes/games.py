"""A game in a temporary git repository, and GitHub's reading of a log."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RECIPES = ROOT / "docs/recipes"
PLUGIN = 'plugins { id("com.utopia-rise.godot-kotlin-jvm") version "0.17.1-4.7.2" }\n'
IMPORTS = "import godot.annotation.*\nimport godot.api.Node\nimport godot.core.*\n"
PLAYER = "src/main/kotlin/Player.kt"

SOUND = "@Export var mana = 5"
DOUBTFUL = "@Export private var mana = 5"
BROKEN = "@Export var mana = 5\n@Visible var key: godot.api.Object? = null"


def script(members, name="Player"):
    return f"{IMPORTS}@Script class {name} : Node() {{\n{members}\n}}\n"


def decoded(text, characters):
    for character in characters:
        text = text.replace(f"%{ord(character):02X}", character)
    return text


def workflow_commands(log):
    """Each line that the runner may obey, as its name, properties and message."""
    commands = []
    for line in re.split("\r\n|\r|\n", log):
        if found := re.match(r"\s*::([^ ]*?)(?: (.*?))?::(.*)", line):
            pairs = (pair.split("=", 1) for pair in (found[2] or "").split(",") if pair)
            properties = {key: decoded(value, "\r\n:,%") for key, value in pairs}
            commands.append((found[1], properties, decoded(found[3], "\r\n%")))
        elif found := re.search(r"##\[(.*?)\](.*)", line):
            commands.append((found[1], {}, found[2]))
    return commands


class GameTest(unittest.TestCase):
    def setUp(self):
        self.scratch = Path(tempfile.mkdtemp()).resolve()
        self.addCleanup(shutil.rmtree, self.scratch)
        self.game = self.scratch / "checkout"
        # These tests may themselves run in a CI job or a hook.
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(("GITHUB_", "CI_", "GIT_"))}
        self.env.update(GIT_CONFIG_GLOBAL=os.devnull)
        for role in ("AUTHOR", "COMMITTER"):
            self.env.update({f"GIT_{role}_NAME": "test", f"GIT_{role}_EMAIL": "test@example.invalid"})
        self.write("build.gradle.kts", PLUGIN)
        self.write(PLAYER, script(SOUND))
        self.call("git", "init", "--quiet")

    def write(self, path, text):
        file = self.game / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text.encode())

    def call(self, *words, status=0, cwd=None, stderr=subprocess.STDOUT, **env):
        """Returns the output. A `status` of None accepts 0 and 1."""
        result = subprocess.run(
            words,
            cwd=cwd or self.game,
            env=self.env | env,
            stdout=subprocess.PIPE,
            stderr=stderr,
            timeout=600,
            check=False,
        )
        output = result.stdout.decode()
        self.assertIn(result.returncode, (0, 1) if status is None else (status,), output)
        return output

    def commit(self, cwd=None):
        self.call("git", "add", "--all", cwd=cwd)
        self.call("git", "commit", "--quiet", "--message", "Change", cwd=cwd)
        return self.call("git", "rev-parse", "HEAD", cwd=cwd).strip()

    def shallow_clone(self):
        """As a CI service makes one."""
        clone = Path(tempfile.mkdtemp(dir=self.scratch))
        self.call("git", "clone", "--quiet", "--depth=1", self.game.as_uri(), clone)
        return clone
