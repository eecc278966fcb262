// What the tests of real editors share. They run from the repository's root, and editors.mk sets the variables.
import { chmodSync, cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const PATIENCE_MILLISECONDS = Number(process.env.PATIENCE_SECONDS ?? 90) * 1000;

export function variable(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set; run this through make`);
  return value;
}

/** A path among what editors.mk has installed. */
export function tool(path: string): string {
  return join(variable("EDITOR_TOOLS"), path);
}

/** Tries `check` until it stops throwing. */
export async function eventually<T>(check: () => T | Promise<T>): Promise<T> {
  for (const deadline = Date.now() + PATIENCE_MILLISECONDS; ;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}

/** A scratch folder with a copy of the game, and a `gdjls` that adds what it sends to the transcript. */
export class Sandbox {
  readonly root = mkdtempSync(join(tmpdir(), "gdjls-"));
  readonly game = join(this.root, "my gamé");
  readonly server = join(this.root, "bin", "gdjls");
  readonly environment = {
    ...process.env,
    LC_ALL: "C.UTF-8",
    PATH: dirname(this.server) + delimiter + variable("PATH"),
    ...Object.fromEntries(
      ["CONFIG", "CACHE", "DATA", "STATE"].map((kind) => [`XDG_${kind}_HOME`, join(this.root, kind)]),
    ),
  };

  constructor() {
    cpSync("tests/editors/game", this.game, { recursive: true });
    const recorder = [
      process.execPath,
      join(__dirname, "recorder.js"),
      variable("GDJLS_TRANSCRIPT"),
      variable("GDJLS"),
    ];
    const quoted = recorder.map((word) => `'${word.replaceAll("'", "'\\''")}'`);
    this.write("../bin/gdjls", `#!/bin/sh\necho $$ >"$0.pid"\nexec ${quoted.join(" ")} "$@"\n`);
    chmodSync(this.server, 0o755);
  }

  /** Paths are relative to the game. */
  write(path: string, text: string): void {
    mkdirSync(dirname(join(this.game, path)), { recursive: true });
    writeFileSync(join(this.game, path), text);
  }

  read(path: string): string {
    return readFileSync(join(this.game, path), "utf8");
  }

  remove(path: string): void {
    rmSync(join(this.game, path), { recursive: true, maxRetries: 20 });
  }

  free(): void {
    this.remove("..");
  }
}
