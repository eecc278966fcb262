// The status bar item: the mode, what Godot has not seen yet, and the build.
import * as vscode from "vscode";
import { statusRequest, type BuildStatus, type ModuleStatus } from "./protocol";
import type { Server } from "./server";
import { lastName, withoutIcons } from "./text";

// The gravest first.
const FRESHNESS: [ModuleStatus["state"], string][] = [
  ["unreadable", "JAR unreadable"],
  ["never-built", "never built"],
  ["stale", "stale"],
  ["fresh", "up to date"],
];

const BUILD_ICONS: Record<BuildStatus["state"], string> = {
  running: "sync~spin",
  succeeded: "check",
  failed: "error",
  cancelled: "circle-slash",
  untrusted: "shield",
};

function modeOf({ mode, buildMode }: ModuleStatus): string {
  return mode === buildMode ? mode : `${mode} (build: ${buildMode})`;
}

// The tooltip has the rest.
function briefly({ state, text }: BuildStatus): string {
  const brief = state === "untrusted" ? "Builds off" : text.replace(/[;:].*/s, "");
  return `$(${BUILD_ICONS[state]}) ${withoutIcons(brief)}`;
}

export class StatusItem {
  private readonly item = vscode.window.createStatusBarItem("gdjls", vscode.StatusBarAlignment.Left);
  private modules: ModuleStatus[] = [];
  /** A GDScript game gets nothing on screen, but a half-typed gdjls.json must not take it all away. */
  private hasSeenGame = false;

  constructor(private readonly server: Server) {
    this.item.name = "Godot-JVM";
    this.item.command = "gdjls.showLog";
    server.onChange(() => this.update());
    server.onNews(() => {
      this.draw();
    });
  }

  dispose(): void {
    this.item.dispose();
  }

  private async update(): Promise<void> {
    this.modules = (await this.server.ask(statusRequest, { summary: true }))?.modules ?? [];
    this.hasSeenGame ||= this.modules.length > 0;
    void vscode.commands.executeCommand("setContext", "gdjls.hasGame", this.hasSeenGame);
    this.draw();
  }

  private draw(): void {
    const { failure, build } = this.server;
    const { modules } = this;
    if (failure !== undefined) {
      this.show("$(error) gdjls is not running", [failure], "error");
    } else if (!this.hasSeenGame) {
      this.item.hide();
    } else if (modules.length === 0) {
      this.show("Godot: no project", ["If the project cannot be read, Problems says why"], undefined);
    } else {
      const modes = [...new Set(modules.map(modeOf))].join(", ");
      const freshness = FRESHNESS.find(([state]) => modules.some((module) => module.state === state))?.[1];
      const lines = modules.map((module) => `${lastName(module.uri)}, ${modeOf(module)}: ${module.summary}`);
      const isPreview = modules.some(({ mode, buildMode }) => mode !== buildMode);
      this.show(
        [`Godot: ${modes}`, freshness, build && briefly(build)].filter(Boolean).join(" · "),
        build ? [...lines, build.text] : lines,
        build?.state === "failed" ? "error" : isPreview ? "warning" : undefined,
      );
    }
  }

  private show(text: string, lines: string[], alarm: "error" | "warning" | undefined): void {
    this.item.text = text;
    this.item.tooltip = withoutIcons([...lines, "Click to open the log"].join("\n"));
    this.item.backgroundColor = alarm && new vscode.ThemeColor(`statusBarItem.${alarm}Background`);
    this.item.show();
  }
}
