// Real VS Code: code-server with the packaged extension and no other, shown in Chromium.
import assert from "node:assert/strict";
import { execFileSync, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { delimiter, dirname, join } from "node:path";
import { chromium, type Browser, type Locator, type Page } from "playwright-core";
import { eventually, PATIENCE_MILLISECONDS, tool, variable, type Sandbox } from "./support";

const QUIET_SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.reduceMotion": "on",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.autoClosingBrackets": "never",
  "editor.quickSuggestions": { other: "off" },
  "telemetry.telemetryLevel": "off",
  "git.enabled": false,
  "files.autoSave": "off",
  "extensions.ignoreRecommendations": true,
  "extensions.autoCheckUpdates": false,
  "json.schemaDownload.enable": false,
  "security.workspace.trust.startupPrompt": "never",
  "security.workspace.trust.banner": "never",
};

/** The user's settings, as opposed to the project's. */
export function writeOwnSettings(sandbox: Sandbox, settings: object): void {
  for (const level of ["User", "Machine"])
    sandbox.write(`../user/${level}/settings.json`, JSON.stringify({ ...QUIET_SETTINGS, ...settings }));
}

async function serve(sandbox: Sandbox): Promise<[ChildProcess, string]> {
  const program = tool("code-server/bin/code-server");
  // It needs the Node that was installed with it.
  const PATH = dirname(program) + delimiter + variable("PATH");
  const env = { ...sandbox.environment, PATH, EXTENSIONS_GALLERY: "{}" };
  const folders = [
    "--user-data-dir",
    join(sandbox.root, "user"),
    "--extensions-dir",
    join(sandbox.root, "extensions"),
  ];
  writeOwnSettings(sandbox, {});
  execFileSync(program, [...folders, "--install-extension", variable("VSIX")], { env });
  const options =
    "--bind-addr 127.0.0.1:0 --auth none --disable-telemetry --disable-update-check --disable-proxy";
  const server = spawn(program, [...folders, ...options.split(" ")], {
    env,
    detached: true,
    stdio: ["ignore", "pipe", "ignore"],
  });
  // Its group is out of reach of Ctrl-C.
  process.once("SIGINT", () => process.exit(1));
  process.once("exit", () => {
    endGroup(server);
  });
  let output = "";
  server.stdout.on("data", (bytes: Buffer) => (output += bytes.toString()));
  return [server, await eventually(() => /listening on (http:\S+)/.exec(output)?.[1] ?? assert.fail(output))];
}

function endGroup(server: ChildProcess): void {
  if (server.pid && server.exitCode === null && server.signalCode === null)
    process.kill(-server.pid, "SIGKILL");
}

export class Workbench {
  private constructor(
    private readonly server: ChildProcess,
    private readonly browser: Browser,
    readonly page: Page,
  ) {}

  static async start(sandbox: Sandbox): Promise<Workbench> {
    const [server, address] = await serve(sandbox);
    const executablePath = execFileSync("sh", ["-c", 'command -v "${CHROMIUM:-chromium}"']).toString().trim();
    const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
    const page = await browser.newPage({ viewport: { width: 1100, height: 680 } });
    page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    await page.route(
      ({ origin }) => origin !== new URL(address).origin,
      (route) => route.abort(),
    );
    await page.goto(`${address}?folder=${encodeURIComponent(sandbox.game)}`);
    return new Workbench(server, browser, page);
  }

  async stop(): Promise<void> {
    await this.browser.close();
    endGroup(this.server);
    await once(this.server, "exit");
  }

  /** Chooses the entry with this label from the pick list that is open. */
  async pick(label: string, condition = ""): Promise<void> {
    const entry = this.page
      .locator(`.quick-input-list .label-name${condition}`)
      .getByText(label, { exact: true });
    await entry.first().click({ timeout: PATIENCE_MILLISECONDS / 6 });
  }

  private async quickOpen(prefix: string, label: string): Promise<void> {
    // A window that opens meanwhile takes the focus, which closes the list.
    await eventually(async () => {
      await this.page.keyboard.press("F1");
      await this.page
        .locator(".quick-input-box input")
        .fill(prefix + label, { timeout: PATIENCE_MILLISECONDS / 6 });
      // Without a highlight, the list has not been filtered yet, and its rows are about to move.
      await this.pick(label, ":has(.highlight)");
    });
  }

  run(command: string): Promise<void> {
    return this.quickOpen(">", command);
  }

  async open(name: string): Promise<void> {
    await this.quickOpen("", name);
    await this.editor(name).locator(".view-line").first().waitFor();
  }

  editor(name: string): Locator {
    return this.page.locator(`.editor-instance .monaco-editor[data-uri$="${name}"]`);
  }

  async goTo(line: number, column: number): Promise<void> {
    await this.page.keyboard.press("Control+g");
    await this.page.locator(".quick-input-box input").fill(`:${line}:${column}`);
    await this.page.locator(".quick-input-list").getByText(`line ${line}`).waitFor();
    await this.page.keyboard.press("Enter");
    await this.page.locator(".statusbar").getByText(`Ln ${line}, Col`).waitFor();
  }

  /** Applies the quick fix at the cursor whose title has this text. */
  async quickFix(title: string): Promise<void> {
    const action = this.page.locator(".action-widget .monaco-list-row", { hasText: title });
    await eventually(async () => {
      await this.page.keyboard.press("Escape");
      await this.page.keyboard.press("Control+.");
      await action.waitFor({ timeout: PATIENCE_MILLISECONDS / 18 });
    });
    // The menu ignores the mouse until it has moved.
    await action.hover({ force: true });
    await action.click();
  }

  async screenshot(name: string): Promise<void> {
    await this.page.screenshot({ path: join(variable("EDITOR_RESULTS"), `${name}.png`) });
  }
}

/** The text of each match from top to bottom, since a list's rows are in no order. */
export async function textsOf(locator: Locator): Promise<string[]> {
  const texts = await locator.evaluateAll((elements: HTMLElement[]) =>
    elements
      .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
      .map((each) => {
        // Only a margin parts these.
        const parts = [
          ...each.querySelectorAll<HTMLElement>(".monaco-icon-name-container, .label-description"),
        ];
        return each.closest(".customview-tree")
          ? parts.map((part) => part.innerText).join(" ")
          : each.innerText;
      }),
  );
  return texts.map((text) => text.replaceAll("\u200b", "").replace(/\s+/g, " ").trim());
}

export function expectTexts(locator: Locator, expected: string[]): Promise<void> {
  return eventually(async () => {
    assert.deepEqual(await textsOf(locator), expected);
  });
}

export function expectMatch(locator: Locator, expected: RegExp): Promise<void> {
  return eventually(async () => {
    assert.match((await textsOf(locator)).join("\n"), expected);
  });
}

export function expectNoMatch(locator: Locator, unwanted: RegExp): Promise<void> {
  return eventually(async () => {
    assert.doesNotMatch((await textsOf(locator)).join("\n"), unwanted);
  });
}
