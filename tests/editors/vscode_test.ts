// One sitting with the packaged extension. Each step starts where the one before it ended.
import assert from "node:assert/strict";
import { chmodSync, cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { expectMatch, expectNoMatch, expectTexts, Workbench, writeOwnSettings } from "./code_server";
import { eventually, Sandbox, variable } from "./support";

const sandbox = new Sandbox();
let code: Workbench;
let hasFailed = false;

const find = (selector: string) => code.page.locator(selector);
const tree = () => find('.pane:has(.pane-header[aria-label*="Godot Registration"])');
const rows = () => tree().locator(".monaco-list-row");
const row = (text: string) => rows().filter({ hasText: text }).first();
const status = () => find('.statusbar-item[id$="gdjls.gdjls"]');
const problems = () => find(".markers-panel .monaco-list-row");
const notifications = () => find(".notification-list-item-message");
const heading = (name: string) => find(`.pane-header[aria-label*="${name}"]`);
const expand = (text: string) => row(text).locator(".monaco-tl-twistie").click();

function expectGutter(expected: string): Promise<void> {
  return eventually(async () => {
    const marks = await find(".editor-instance .glyph-margin-widgets > div").evaluateAll(
      (elements: HTMLElement[]) =>
        elements
          .sort((a, b) => a.offsetTop - b.offsetTop)
          .flatMap((each) => /([a-z]+)\.svg/.exec(getComputedStyle(each).backgroundImage)?.[1] ?? []),
    );
    assert.equal(marks.join(" "), expected);
  });
}

function setServerPath(path: string): void {
  writeOwnSettings(sandbox, { "gdjls.serverPath": path });
}

function step(name: string, body: () => Promise<void>): void {
  test(name, async (context) => {
    if (hasFailed) {
      context.skip("an earlier step failed");
      return;
    }
    try {
      await body();
    } catch (error) {
      hasFailed = true;
      await code.screenshot("failure");
      throw error;
    }
  });
}

before(async () => {
  const planted = join(sandbox.game, "planted");
  sandbox.write("planted", '#!/bin/sh\ntouch "$0.ran"\n');
  chmodSync(planted, 0o755);
  sandbox.write(
    ".vscode/settings.json",
    JSON.stringify({ "gdjls.serverPath": planted, "gdjls.trusted": true }),
  );
  code = await Workbench.start(sandbox);
});

after(async () => {
  await code.stop();
  cpSync(join(sandbox.root, "user/logs"), join(variable("EDITOR_RESULTS"), "logs"), { recursive: true });
  sandbox.free();
});

step("the bundled server starts by itself, and its finding is shown everywhere", async () => {
  await expectTexts(status(), ["Godot: Inferred · never built"]);
  await code.open("Player.java");
  await find(".squiggly-warning").waitFor();
  await expectTexts(find(".codelens-decoration"), [
    "Player: 2 properties, 1 signal, 1 function; 1 missing | Attached in 1 scene",
    "Saved in 1 scene",
  ]);
  await expectMatch(find(".view-line"), /walkSpeed = 180; Godot: walk_speed/);
  await expectGutter("registered registered registered missing registered registered");
  await heading("Explorer Section").click();
  await heading("Godot Registration").click();
  await expectTexts(rows(), ["Boss Node2D", "Enemy Node2D", "Player CharacterBody2D · 1 missing"]);
});

step("a script's lens opens it in the tree, and a row leads to its source", async () => {
  // VS Code fetches no lenses for an editor that has lost the focus.
  await code.open("Player.java");
  await find(".codelens-decoration a").getByText("Player:").click();
  await expectMatch(
    rows(),
    /^Player .*\nmana the field is not public.*\nwalk_speed: float\nmax_lives: int\ndied\(\)\ntake_damage\(/m,
  );
  await row("mana").click();
  await expectMatch(find(".statusbar"), /Ln 11, Col 29 \(4 selected\)/);
  await code.run("Problems: Focus on Problems View");
  await expectMatch(problems(), /Godot will not see `mana`.*non-public-member/);
});

step("a rule's name opens its page of the manual", async () => {
  await problems().getByText("non-public-member").click();
  await expectMatch(code.editor("non-public-member.md").locator(".view-line"), /^# non-public-member/);
  await code.run("View: Close Editor");
});

step("an untrusted workspace builds nothing", async () => {
  await code.run("Godot-JVM: Build");
  await expectMatch(notifications(), /needs a trusted workspace/);
  assert.ok(!existsSync(join(sandbox.game, ".calls")));
  await code.page.getByRole("button", { name: "Manage Workspace Trust" }).click();
  await find(".workspace-trust-editor")
    .getByRole("button", { name: /^Trust(,|$)/ })
    .click();
  await expectNoMatch(find(".statusbar"), /Restricted Mode/);
  await find(".monaco-modal-editor-block .codicon-close").first().click();
  await code.open("Player.java");
  await code.page.mouse.move(700, 620);
  await expectTexts(find(".monaco-hover:visible, .notification-toast:visible"), []);
  await code.screenshot("overview");
});

step("once trusted, the status bar follows a build and opens the log", async () => {
  sandbox.write(".hold", "");
  await code.run("Godot-JVM: Check for Compile Errors");
  await expectMatch(status(), /Compiling$/);
  sandbox.remove(".hold");
  await expectMatch(status(), /Compiled in/);
  const place = encodeURI(`file://${sandbox.game}/src/main/kotlin/game/Enemy.kt:11:9`);
  sandbox.write(".failure", `e: ${place} Unresolved reference 'nope'.\n`);
  await code.run("Godot-JVM: Force a Full Build");
  await expectMatch(status(), /1 error$/);
  await expectMatch(problems(), /Unresolved reference 'nope'/);
  await code.screenshot("failed-build");
  sandbox.remove(".failure");
  await code.run("Godot-JVM: Check for Compile Errors");
  await expectNoMatch(problems(), /nope/);
  assert.equal(sandbox.read(".calls"), ":classes\n:build -x check\n:classes\n");
  await status().click();
  await expectMatch(find(".output-view .view-line"), /gradlew/);
});

step("the project's settings do not choose the server, even when trusted", async () => {
  await code.run("Godot-JVM: Restart the Server");
  await expectTexts(status(), ["Godot: Inferred · never built"]);
  assert.ok(!existsSync(join(sandbox.game, "planted.ran")));
});

step("a server that cannot start is named, and mending the setting starts it", async () => {
  setServerPath("./planted");
  await expectMatch(notifications(), /gdjls cannot start \.\/planted: no such file/);
  await expectTexts(status(), ["gdjls is not running"]);
  await expectGutter("");
  await code.screenshot("no-server");
  setServerPath(sandbox.server);
  await expectTexts(status(), ["Godot: Inferred · never built"]);
  await code.run("Notifications: Clear All Notifications");
  await code.run("Problems: Focus on Problems View");
});

step("a declaration is explained, and its uses in scenes are shown", async () => {
  await code.open("Player.java");
  await code.goTo(11, 26);
  await code.run("Godot-JVM: Explain Declaration");
  await expectMatch(
    code.editor("Explanation").locator(".view-line"),
    /^property game.Player.mana\n[^]*no is public\nTo get it in: make/,
  );
  await code.screenshot("explanation");
  await code.run("View: Close Editors in Other Groups");
  await find(".codelens-decoration a").getByText("Saved in 1 scene").click();
  await expectMatch(find(".peekview-widget .head"), /main\.tscn/);
  await code.page.keyboard.press("Escape");
});

step("the quick fix applies, and the tree and the gutter follow", async () => {
  await expand("Player");
  await expectMatch(rows(), /^mana the field/m);
  await code.open("Player.java");
  await code.goTo(11, 26);
  await code.quickFix("Make `mana` public");
  await expectMatch(find(".view-line"), /@Export public int mana/);
  await expectNoMatch(problems(), /non-public-member/);
  await expectMatch(rows(), /^Player CharacterBody2D\n.*\n.*\nmana: int$/m);
  await expectGutter("registered registered registered registered registered registered");
  await expand("Player");
});

step("typing in Kotlin, which VS Code has no language for, brings a diagnostic", async () => {
  await code.open("Enemy.kt");
  await code.goTo(9, 23);
  await code.page.keyboard.type("private ");
  await expectMatch(problems(), /Godot will not see `hitPoints`.*\[Ln 9, Col 35\]/);
  await expectMatch(rows(), /^Enemy Node2D · 1 missing$/m);
  await code.run("File: Revert File");
  await expectMatch(rows(), /^Enemy Node2D$/m);
});

step("the tree previews another mode", async () => {
  await expand("Enemy");
  await expectMatch(rows(), /^Enemy Node2D\nhit_points: int\nPlayer/m);
  await code.run("Godot-JVM: Preview Another Mode");
  await code.pick("Automatic");
  await expectMatch(rows(), /^hit_points: int\nflee\(\)$/m);
  await expectMatch(tree(), /A preview of Automatic/);
  await code.run("Godot-JVM: Preview Another Mode");
  await code.pick("As the editor shows");
  await expectMatch(rows(), /^Enemy Node2D\nhit_points: int\nPlayer/m);
  await expectNoMatch(tree(), /A preview/);
});

step("the tree has what is inherited, what is unknown and what stops the game", async () => {
  await expand("Boss");
  await expand("Inherited");
  await expectMatch(rows(), /^Boss Node2D\nphases: int\nInherited\nhit_points: int from game.Enemy$/m);
  await expand("Boss");
  const path = "src/main/kotlin/game/Chest.kt";
  sandbox.write(
    path,
    "package game\nimport godot.annotation.*\n@Script class Chest : godot.api.Node() {\n" +
      "@Export var initial = 'C'\n@Export var loot = library.makeLoot()\n}\n",
  );
  await expectMatch(rows(), /^1 error the game will not register\nBoss Node2D\nChest Node · 1 unknown$/m);
  await expand("1 error");
  await row("has no type for").click();
  await expectGutter("registered missing unknown");
  await find(".tab").filter({ hasText: "Chest" }).click({ button: "middle" });
  await expectNoMatch(find(".tab"), /Chest/);
  sandbox.remove(path);
  await expectNoMatch(rows(), /Chest|error/);
});

step("the mode warning comes with the setting and goes with its quick fix", async () => {
  sandbox.write(".vscode/settings.json", '{"gdjls.mode": "automatic"}');
  await expectMatch(status(), /^Godot: Automatic \(build: Inferred\)/);
  await expectMatch(problems(), /only Automatic registers `Enemy.flee`.*mode-mismatch/);
  await expectMatch(rows(), /flee/);
  await code.open("build.gradle.kts");
  await code.goTo(8, 10);
  await code.screenshot("mode-warning");
  await code.quickFix("gdjls.mode");
  await expectNoMatch(problems(), /mode-mismatch/);
  await expectMatch(status(), /^Godot: Inferred ·/);
  assert.deepEqual(JSON.parse(sandbox.read(".vscode/settings.json")), { "gdjls.mode": "build" });
});

step("names stay text in the tree, its tooltips and hovers", async () => {
  const name = "$(bug) *a* [b](c) <i>d";
  sandbox.write(
    "src/main/kotlin/game/Odd.kt",
    `package game\nimport godot.annotation.*\n@Script("Odd\\$(bug)") class Odd : godot.api.Node() {\n@Export private var \`${name}\` = 1\n}\n`,
  );
  await expand("Odd");
  const markup = ":is(a[href*=c], a[data-href*=c], em, i, .codicon-bug)";
  const hover = () => find(".monaco-hover:visible");
  await row(name).locator(".label-name").hover();
  await hover().getByText(`game.Odd.${name} is missing`).waitFor();
  assert.equal(await hover().or(tree()).locator(markup).count(), 0);
  await code.open("Odd.kt");
  await expectMatch(find(".codelens-decoration"), /^Odd\$\(bug\): no members/);
  await code.goTo(4, 24);
  await code.run("Show or Focus Hover");
  const markdown = hover().locator(".markdown-hover");
  await markdown.getByText(name).first().waitFor();
  assert.equal(await markdown.locator(markup).count(), 0);
  await code.screenshot("hover");
  await code.page.keyboard.press("Escape");
});

step("completion brings an annotation with its import, and a save applies all safe fixes", async () => {
  const path = "src/main/kotlin/game/Gate.kt";
  const header = "package game\nimport godot.annotation.Script\n@Script class Gate : godot.api.Node() {\n";
  sandbox.write(path, `${header}// gdjls: ignore[lost-write, mutable-signal]\nvar width = 1\n}\n`);
  sandbox.write(
    ".vscode/settings.json",
    '{"gdjls.onSave": "manual", "editor.codeActionsOnSave": {"source.fixAll.gdjls": "explicit"}}',
  );
  await expectMatch(rows(), /^Gate Node$/m);
  await code.open("Gate.kt");
  await code.goTo(5, 1);
  await code.page.keyboard.type(" ");
  await code.page.keyboard.press("ArrowLeft");
  await code.page.keyboard.type("@");
  await find(".suggest-widget .monaco-list-row").first().waitFor();
  await code.page.keyboard.type("Expor");
  await expectMatch(find(".suggest-widget .monaco-list-row.focused"), /^Export\b/);
  await code.page.keyboard.press("Enter");
  await expectMatch(code.editor("Gate.kt").locator(".view-line"), /^import godot.annotation.Export$/m);
  await code.run("File: Save");
  await eventually(() => {
    assert.equal(
      sandbox.read(path),
      `${header.replace("import", "import godot.annotation.Export\nimport")}@Export var width = 1\n}\n`,
    );
  });
  await code.open("Odd.kt");
});

step("a server that dies is started again", async () => {
  const dead = sandbox.read("../bin/gdjls.pid");
  process.kill(Number(dead));
  await eventually(() => {
    assert.notEqual(sandbox.read("../bin/gdjls.pid"), dead);
  });
  await expectTexts(status(), ["Godot: Inferred · never built"]);
  await expectGutter("registered missing");
});

step("a second module gets a folder in the tree", async () => {
  sandbox.write("arena/project.godot", "config_version=5\n");
  sandbox.write("arena/build.gradle.kts", sandbox.read("build.gradle.kts").replace(".Inferred", ".Explicit"));
  sandbox.write("arena/src/main/java/game/Player.java", sandbox.read("src/main/java/game/Player.java"));
  sandbox.write("settings.gradle.kts", 'include("arena")\n');
  await expectMatch(status(), /^Godot: Inferred, Explicit/);
  await expectMatch(rows(), /^my gamé\nBoss[^]*\narena\nPlayer/);
  await code.screenshot("modules");
});

step("gdjls.json has a schema, and its text is no link in a notification", async () => {
  sandbox.write("gdjls.json", '{"mode": "[b](command:gdjls.showLog)"}');
  await expectMatch(notifications(), /\[b\] ?\(command:gdjls.showLog\)/);
  assert.equal(await notifications().locator("a").count(), 0);
  await expectTexts(status(), ["Godot: no project"]);
  await code.open("gdjls.json");
  await expectMatch(problems(), /Valid values: "explicit", "inferred", "automatic"/);
});
