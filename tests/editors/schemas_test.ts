// What the integrations write down about the server must be what the server does.
import Ajv from "ajv";
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Sandbox, variable } from "./support";

interface Schema {
  properties: Record<string, { enum?: string[]; default?: unknown }>;
  definitions: { rule: { enum: string[] } };
}

const read = (path: string): unknown => JSON.parse(readFileSync(path, "utf8"));
const gdjls = (...words: string[]) => spawnSync(variable("GDJLS"), words, { encoding: "utf8" });
const schema = read("editors/vscode/gdjls.schema.json") as Schema;
const manifest = read("editors/vscode/package.json") as {
  version: string;
  contributes: { configuration: Schema };
};

test("editors/vscode/gdjls.schema.json lists the server's rules", () => {
  const { rules } = JSON.parse(gdjls("rule", "--output-format", "json").stdout) as {
    rules: { name: string }[];
  };
  assert.deepEqual(schema.definitions.rule.enum, rules.map(({ name }) => name).sort());
});

test("the schema and the server agree on which files are right", (context) => {
  const sandbox = new Sandbox();
  context.after(() => {
    sandbox.free();
  });
  const example = /```json\n([^`]*)```/.exec(readFileSync("docs/configuration.md", "utf8"))?.[1] ?? "";
  const right = [
    JSON.parse(example) as object,
    { $schema: "x", sourceRoots: ["src/main/kotlin"], classpath: ["src"] },
    ...["mode", "target"].flatMap(
      (key) => schema.properties[key]?.enum?.map((value) => ({ [key]: value })) ?? [],
    ),
  ];
  const wrong = [
    { modes: "explicit" },
    { mode: "build" },
    { target: 1 },
    { sourceRoots: [] },
    { classpath: ["libs/*.jar"] },
    { exclude: "legacy" },
    { severities: { "lost-writes": "off" } },
    { severities: { "lost-write": "fatal" } },
    { perFileIgnores: { "*.kt": ["lost-writes"] } },
  ];
  const validate = new Ajv({ strict: false }).compile(schema);
  for (const file of [...right, ...wrong]) {
    sandbox.write("gdjls.json", JSON.stringify(file));
    const verdicts = [validate(file), gdjls("check", sandbox.game).status !== 2];
    assert.deepEqual(verdicts, Array(2).fill(right.includes(file)), JSON.stringify(file));
  }
});

test("the extension has the server's version", () => {
  assert.equal(gdjls("--version").stdout, `gdjls ${manifest.version}\n`);
});

test("IntelliJ's settings are those of VS Code, at their defaults", () => {
  const { properties } = read("editors/intellij/settings.schema.json") as Schema;
  for (const [key, property] of Object.entries(properties))
    assert.deepEqual(property, manifest.contributes.configuration.properties[key]);
  const defaults = Object.entries(properties).map(([key, property]) => [key, property.default]);
  assert.deepEqual(read("editors/intellij/settings.json"), Object.fromEntries(defaults));
});
