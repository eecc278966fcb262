// Times gdjls beside kotlin-language-server and jdtls, with one client, one game and the same edits.
// docs/performance.md explains. It is a benchmark, so no figure makes it fail.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { createMessageConnection, type PublishDiagnosticsParams } from "vscode-languageserver-protocol/node";
import { PATIENCE_MILLISECONDS, tool, variable } from "./support";

const SCRIPTS = 100;
const STARTS = Number(process.env.STARTS ?? 3);
const EDITS = 15;
// Lets a server finish what the last edit started, so that this is not counted against the next.
const PAUSE_MILLISECONDS = 500;
const FAULT_LINE = 5;
// How many times faster an edit is to show, and how many times less memory gdjls is to hold.
const GOALS: Partial<Record<Column, number>> = { edit: 300, resident: 50 };

interface Language {
  id: string;
  extension: string;
  peer: string;
  heading: (name: string) => string;
  members: (number: number) => string;
  /** One line that both servers find fault with, each for its own reason, and in which both name `name`. */
  fault: (name: string) => string;
  /** As much of Godot as the game uses, for the general server. */
  godot: Record<string, string>;
}

const LANGUAGES: Language[] = [
  {
    id: "kotlin",
    extension: "kt",
    peer: "kotlin-language-server",
    heading: (name) => `class ${name} : Node() {`,
    members: (n) => `    @Export var speed${n} = 4.5
    @Register fun push${n}(strength: Double): Boolean {
        speed${n} = minOf(speed${n} + strength, 12.0)
        return speed${n} > 0
    }\n`,
    fault: (name) => `    @Export private var ${name}: Int = ${name}Source\n`,
    godot: {
      "api/Node": "open class Node",
      ...Object.fromEntries(
        ["Script", "Export", "Register"].map((name) => [`annotation/${name}`, `annotation class ${name}`]),
      ),
    },
  },
  {
    id: "java",
    extension: "java",
    peer: "jdtls",
    heading: (name) => `public class ${name} extends Node {`,
    members: (n) => `    @Export public double speed${n} = 4.5;
    @Register public boolean push${n}(double strength) {
        speed${n} = Math.min(speed${n} + strength, 12.0);
        return speed${n} > 0;
    }\n`,
    fault: (name) => `    @Export private int ${name} = ${name}Source;\n`,
    godot: {
      "api/Node": "public class Node {}",
      ...Object.fromEntries(
        ["Script", "Export", "Register"].map((name) => [
          `annotation/${name}`,
          `public @interface ${name} {}`,
        ]),
      ),
    },
  },
];

function write(path: string, text: string): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

/** It has no Gradle files, or the general servers' time would include Gradle's. Returns the file to edit. */
function writeGame(root: string, language: Language, withGodot: boolean): { uri: string; text: string } {
  const path = (name: string) => join(root, "src/main", language.id, `${name}.${language.extension}`);
  const members = Array.from({ length: 8 }, (_, number) => language.members(number)).join("");
  const script = (number: number, fault: string) =>
    `package game;\nimport godot.annotation.*;\nimport godot.api.Node;\n@Script\n${language.heading(`Unit${number}`)}\n${fault}${members}}\n`;
  write(join(root, "project.godot"), "config_version=5\n");
  write(join(root, "gdjls.json"), '{"target": "0.17"}');
  for (let number = 1; number < SCRIPTS; number++) write(path(`game/Unit${number}`), script(number, ""));
  for (const [name, text] of withGodot ? Object.entries(language.godot) : [])
    write(path(`godot/${name}`), `package godot.${dirname(name)};\n${text}\n`);
  const text = script(0, language.fault("fault0x"));
  return { uri: pathToFileURL(write(path("game/Unit0"), text)).href, text };
}

function startPeer(name: string, scratch: string) {
  const prefix = tool("peers");
  const library = readdirSync(prefix, { recursive: true, encoding: "utf8" }).find((path) =>
    /\/kotlin-stdlib-\d[^/]*\.jar$/.test(path),
  );
  const classpath = `#!/bin/sh\necho '${join(prefix, library ?? "")}'\n`;
  chmodSync(write(join(scratch, "kotlin-language-server/classpath"), classpath), 0o755);
  const env = {
    PATH: join(prefix, "bin") + delimiter + variable("PATH"),
    CONDA_PREFIX: prefix,
    JAVA_HOME: join(prefix, "lib/jvm"),
    HOME: scratch,
    XDG_CONFIG_HOME: scratch,
  };
  // Without a network, since jdtls would ask for Gradle's versions.
  const words = [
    "--net",
    "--map-root-user",
    name,
    ...(name === "jdtls" ? ["-data", join(scratch, "data")] : []),
  ];
  return () => spawn("unshare", words, { env, stdio: ["pipe", "pipe", "ignore"] });
}

const startGdjls = () => spawn(variable("GDJLS"), ["server"], { stdio: ["pipe", "pipe", "ignore"] });

/** Each launcher ends by becoming its server, so the one process is all there is. */
function megabytes(pid: number | undefined, key: string): number {
  const status = readFileSync(`/proc/${String(pid)}/status`, "utf8");
  if (!/^Name:\s*(gdjls|java)$/m.test(status)) throw new Error(`this is no server:\n${status}`);
  return Number(new RegExp(`^${key}:\\s*(\\d+)`, "m").exec(status)?.[1]) / 1024;
}

const COLUMNS = {
  first: "first finding, ms",
  edit: "edit to finding, ms",
  resident: "resident MB",
  anonymous: "private MB",
};
type Column = keyof typeof COLUMNS;

/** One server, from a cold start. Its memory is read after the edits. */
async function measure(name: string, language: Language): Promise<Record<Column, number[]>> {
  const scratch = mkdtempSync(join(tmpdir(), "gdjls-bench-"));
  const root = join(scratch, "game");
  const { uri, text } = writeGame(root, language, name !== "gdjls");
  const launch = name === "gdjls" ? startGdjls : startPeer(name, scratch);
  const start = performance.now();
  const server = launch();
  const connection = createMessageConnection(server.stdout, server.stdin);
  const timeOfFinding = (fault: string) =>
    new Promise<number>((resolve, reject) => {
      setTimeout(reject, PATIENCE_MILLISECONDS, new Error(`${name} did not report ${fault}`)).unref();
      connection.onNotification(
        "textDocument/publishDiagnostics",
        ({ diagnostics }: PublishDiagnosticsParams) => {
          if (JSON.stringify(diagnostics).includes(fault)) resolve(performance.now());
        },
      );
    });
  connection.onRequest(() => null);
  connection.listen();
  try {
    const firstFinding = timeOfFinding("fault0x");
    const rootUri = pathToFileURL(root).href;
    await connection.sendRequest("initialize", {
      processId: null,
      rootUri,
      workspaceFolders: [{ uri: rootUri, name: "game" }],
      capabilities: {},
    });
    await connection.sendNotification("initialized", {});
    await connection.sendNotification("textDocument/didOpen", {
      textDocument: { uri, languageId: language.id, version: 0, text },
    });
    const first = (await firstFinding) - start;

    const edits = [];
    const range = { start: { line: FAULT_LINE, character: 0 }, end: { line: FAULT_LINE + 1, character: 0 } };
    for (let version = 1; version <= EDITS; version++) {
      await sleep(PAUSE_MILLISECONDS);
      const fault = `fault${version}x`;
      const finding = timeOfFinding(fault);
      const sent = performance.now();
      await connection.sendNotification("textDocument/didChange", {
        textDocument: { uri, version },
        contentChanges: [{ range, text: language.fault(fault) }],
      });
      edits.push((await finding) - sent);
    }
    return {
      first: [first],
      edit: edits,
      resident: [megabytes(server.pid, "VmRSS")],
      anonymous: [megabytes(server.pid, "RssAnon")],
    };
  } finally {
    connection.dispose();
    if (server.kill("SIGKILL")) await once(server, "exit");
    rmSync(scratch, { recursive: true, maxRetries: 20 });
  }
}

function median(times: number[]): number {
  return times.sort((a, b) => a - b)[Math.floor(times.length / 2)] ?? NaN;
}

async function medians(name: string, language: Language): Promise<(column: Column) => number> {
  const runs: Record<Column, number[]>[] = [];
  while (runs.length < STARTS) runs.push(await measure(name, language));
  return (column) => median(runs.flatMap((run) => run[column]));
}

function printRow(label: string, cell: (column: Column) => string): void {
  const columns = Object.keys(COLUMNS) as Column[];
  console.log(label.padEnd(24) + columns.map((column) => cell(column).padStart(21)).join(""));
}

function verdict(column: Column, ratio: number): string {
  const goal = GOALS[column];
  return goal === undefined ? "" : `${goal}: ${ratio >= goal ? "met" : "NOT MET"}`;
}

async function main(): Promise<void> {
  console.log(`${SCRIPTS} scripts. Medians of ${STARTS} starts and ${STARTS * EDITS} edits.`);
  for (const language of LANGUAGES) {
    const ours = await medians("gdjls", language);
    const theirs = await medians(language.peer, language);
    const ratio = (column: Column) => theirs(column) / ours(column);
    console.log();
    printRow(language.id, (column) => COLUMNS[column]);
    printRow("gdjls", (column) => ours(column).toFixed(2));
    printRow(language.peer, (column) => theirs(column).toFixed(0));
    printRow("ratio", (column) => ratio(column).toFixed(0));
    printRow("goal", (column) => verdict(column, ratio(column)));
  }
}

void main();
