// Starts and stops gdjls, and passes on its news.
import * as vscode from "vscode";
import {
  LanguageClient,
  RevealOutputChannelOn,
  State,
  type LanguageClientOptions,
  type Middleware,
  type RequestParam,
  type RequestType,
} from "vscode-languageclient/node";
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import {
  buildStatusNotification,
  changedNotification,
  trustNotification,
  type BuildStatus,
} from "./protocol";
import { forNotification } from "./text";

// By name, since plain VS Code has no language for most of these.
const DOCUMENTS = [
  "**/*.{kt,java,scala,tscn,tres,gdj,gradle,gradle.kts,versions.toml}",
  "**/{project.godot,gdjls.json,gradle.properties}",
  "**/.idea/workspace.xml",
];

// The server tells of every keystroke.
const CHANGE_DELAY_MILLISECONDS = 150;

/** URIs of files, or undefined if anything may have changed. */
export type Change = ReadonlySet<string> | undefined;

export class Server {
  readonly log = vscode.window.createOutputChannel("gdjls", { log: true });
  /** Why there is no server. */
  failure: string | undefined;
  build: BuildStatus | undefined;

  private readonly changes = new vscode.EventEmitter<Change>();
  readonly onChange = this.changes.event;
  private readonly news = new vscode.EventEmitter<void>();
  /** `failure` or `build` has changed. */
  readonly onNews = this.news.event;

  private client: LanguageClient | undefined;
  private command: string | undefined;
  private restarts = Promise.resolve();
  private pending: Set<string> | undefined = new Set();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly home: vscode.Uri,
    private readonly middleware: Middleware,
  ) {}

  restart(): Promise<void> {
    this.restarts = this.restarts.then(() => this.stop()).then(() => this.start());
    return this.restarts;
  }

  async followSettings(): Promise<void> {
    if (this.command !== this.program()) await this.restart();
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.dispose().catch((error: unknown) => {
      this.log.warn(`The server did not stop: ${String(error)}`);
    });
  }

  /** Gives undefined while there is no server. */
  async ask<P, R>(type: RequestType<P, R, void>, params: RequestParam<P>): Promise<R | undefined> {
    if (!this.client?.isRunning()) return undefined;
    return this.client.sendRequest(type, params).catch((error: unknown) => {
      this.log.error(`${type.method} failed: ${String(error)}`);
      return undefined;
    });
  }

  async grantTrust(): Promise<void> {
    await this.restarts;
    if (this.client?.isRunning()) await this.client.sendNotification(trustNotification, { trusted: true });
  }

  // The manifest gives this setting the scope "machine", so a project's settings cannot hold it.
  private program(): string {
    const bundled = process.platform === "win32" ? "gdjls.exe" : "gdjls";
    const chosen = vscode.workspace.getConfiguration("gdjls").get<string>("serverPath", "");
    return chosen === "" ? vscode.Uri.joinPath(this.home, "server", bundled).fsPath : chosen;
  }

  private async start(): Promise<void> {
    const command = this.program();
    this.command = command;
    // Outside the project, so that a relative path cannot lead to a program of the project's.
    const options = { cwd: this.home.fsPath };
    try {
      // This fails with the cause, such as a missing library, where the client would only see a pipe close.
      const { stdout } = await promisify(execFile)(command, ["--version"], { ...options, timeout: 30_000 });
      this.log.info(`Starting ${stdout.trim()} (${command})`);
      this.client = new LanguageClient(
        "gdjls",
        "gdjls",
        { command, args: ["server"], options },
        this.options(),
      );
      this.listen(this.client);
      await this.client.start();
    } catch (error) {
      const cause = error instanceof Error ? error.message.trim() : String(error);
      void this.giveUp(
        `gdjls cannot start ${command}: ${cause.replace(/^spawn .* ENOENT$/s, "no such file")}`,
      );
    }
  }

  private options(): LanguageClientOptions {
    return {
      documentSelector: DOCUMENTS.map((pattern) => ({ scheme: "file", pattern })),
      diagnosticCollectionName: "gdjls",
      outputChannel: this.log,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      middleware: this.middleware,
      // A function, since the client asks again when it restarts the server after a crash.
      initializationOptions: () => ({
        trusted: vscode.workspace.isTrusted,
        statusNotifications: true,
        changeNotifications: true,
        manualUri: vscode.Uri.joinPath(this.home, "docs").toString(),
      }),
    };
  }

  private listen(client: LanguageClient): void {
    client.onNotification(changedNotification, ({ uris }) => {
      this.noteChange(uris);
    });
    client.onNotification(buildStatusNotification, (status) => {
      this.build = status;
      this.news.fire();
    });
    client.onDidChangeState(({ newState }) => {
      const hasDied = newState === State.Stopped && client === this.client;
      this.setFailure(hasDied ? "gdjls has stopped" : undefined);
    });
  }

  private setFailure(failure: string | undefined): void {
    this.failure = failure;
    this.build = undefined;
    void vscode.commands.executeCommand("setContext", "gdjls.isDown", failure !== undefined);
    this.news.fire();
    this.noteChange(null);
  }

  private async giveUp(failure: string): Promise<void> {
    this.log.error(failure);
    this.setFailure(failure);
    const choice = await vscode.window.showErrorMessage(
      forNotification(failure),
      "Open Settings",
      "Try Again",
    );
    if (choice === "Try Again") await this.restart();
    else if (choice)
      await vscode.commands.executeCommand("workbench.action.openSettings", "gdjls.serverPath");
  }

  private noteChange(uris: string[] | null): void {
    if (uris) for (const uri of uris) this.pending?.add(uri);
    else this.pending = undefined;
    this.timer ??= setTimeout(() => {
      const change = this.pending;
      this.timer = undefined;
      this.pending = new Set();
      this.changes.fire(change);
    }, CHANGE_DELAY_MILLISECONDS);
  }
}
