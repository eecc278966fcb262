// Runs Lsp4jTour.java, which starts the server as the LSP4IJ template says to.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { Sandbox, tool } from "./support";

test("a validating LSP4J client goes through every feature", (context) => {
  const sandbox = new Sandbox();
  context.after(() => {
    sandbox.free();
  });
  const plugins = tool("jdtls/libexec/jdtls/plugins");
  const jars = readdirSync(plugins).filter((name) => /^(org\.eclipse\.lsp4j|com\.google\.gson)/.test(name));
  const sources = ["Lsp4jTour.java", "Lsp4jEditor.java"].map((name) => join("tests/editors", name));
  const classes = join(sandbox.root, "classes");
  const classpath = [classes, ...jars.map((name) => join(plugins, name))].join(delimiter);
  for (const [program = "", ...words] of [
    [
      "javac",
      "-Xlint:all,-path,-classfile",
      "-Werror",
      "-encoding",
      "UTF-8",
      "-cp",
      classpath,
      "-d",
      classes,
      ...sources,
    ],
    ["java", "-XX:TieredStopAtLevel=1", "-cp", classpath, "Lsp4jTour", "editors/intellij", sandbox.game],
  ]) {
    const { status, stderr } = spawnSync(program, words, { env: sandbox.environment, encoding: "utf8" });
    assert.equal(status, 0, stderr);
  }
});
