// The shipped configurations in Helix, through tmux, and in a current Neovim.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, Sandbox, tool, variable } from "./support";

test("Helix shows findings and hovers, applies a fix, and builds nothing untrusted", async (context) => {
  const sandbox = new Sandbox();
  const tmux = (...words: string[]) =>
    execFileSync("tmux", ["-u", "-f", "/dev/null", "-S", join(sandbox.root, "tmux"), ...words], {
      cwd: sandbox.game,
      env: sandbox.environment,
    }).toString();
  const press = (...keys: string[]) => tmux("send-keys", ...keys);
  const expectScreen = (expected: RegExp) =>
    eventually(() => {
      assert.match(tmux("capture-pane", "-p"), expected);
    });
  context.after(() => {
    tmux("kill-server");
    sandbox.free();
  });

  const script = "src/main/kotlin/game/Enemy.kt";
  const mended = sandbox.read(script).replaceAll("\n", "\r\n");
  sandbox.write(script, mended.replace("var hitPoints", "private var hitPoints"));
  sandbox.write("main.tscn", `${sandbox.read("main.tscn")}stamina = 2\n`);
  sandbox.write(".helix/languages.toml", readFileSync("editors/helix/languages.toml", "utf8"));
  tmux("new-session", "-d", "-x", "220", "-y", "50", tool("terminal/bin/hx"), `${script}:9:35`);

  await expectScreen(/Godot will not see `hitPoints`/);
  press("Space", "a");
  await expectScreen(/Make `hitPoints` public/);
  press("Enter");
  await expectScreen(/@Export var hitPoints/);
  press("/hitPoints", "Enter", "h", "Space", "k");
  await expectScreen(/hit_points: int/);
  press(":write", "Enter");
  await eventually(() => {
    assert.equal(sandbox.read(script), mended);
  });

  for (const [path, expected] of [
    ["src/main/java/game/Player.java:11:25", /Godot will not see `mana`/],
    ["main.tscn:8:1", /`Player` has no property `stamina`/],
  ] as const) {
    press(`:open ${path}`, "Enter");
    await expectScreen(expected);
  }
  press(":open src/main/scala/game/Boss.scala:6:7", "Enter", "Space", "k");
  await expectScreen(/Boss extends Node2D/);
  assert.throws(() => sandbox.read(".calls"), /ENOENT/, "the save ran Gradle without trust");
});

test("a current Neovim passes the test that `make test` runs in the system's", (context) => {
  const sandbox = new Sandbox();
  context.after(() => {
    sandbox.free();
  });
  const env = { ...process.env, GDJLS: sandbox.server, NVIM_BINARY: tool("terminal/bin/nvim") };
  const { stderr } = spawnSync(variable("GDJLS_TESTS"), ["--verbose", "--filter", "editors/*"], { env });
  assert.match(stderr.toString(), /Tested: 1 \| Passing: 1 /);
});
