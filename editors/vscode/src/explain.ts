// Shows a declaration's way through each mode, as a plain text beside the editor.
import * as vscode from "vscode";
import { explainRequest, type ExplainParams, type Explanation, type Verdict } from "./protocol";
import type { Server } from "./server";
import { forNotification } from "./text";

// The manifest gives this name a language, whose lines wrap.
const PAGE = vscode.Uri.from({ scheme: "gdjls", path: "/Godot Explanation" });

function verdictLines(mode: string, verdict: Verdict, isBuilds: boolean): string[] {
  return [
    "",
    `${mode}${isBuilds ? " (the build's mode)" : ""}: ${verdict.outcome}, as ${verdict.message}`,
    ...verdict.stages.map(({ stage, passed }) => `  ${passed.padEnd(8)}${stage}`),
    ...(verdict.outcome === "selected" && verdict.signature ? [`  In Godot: ${verdict.signature}`] : []),
    ...verdict.findings.map(({ message }) => `  Finding: ${message}`),
    ...(verdict.advice ? [`  To get it in: ${verdict.advice}`] : []),
  ];
}

function describe(declaration: Explanation): string {
  const { kind, member, modes, buildMode } = declaration;
  return [
    `${kind} ${declaration.class}${member === null ? "" : `.${member}`}`,
    ...Object.entries(modes).flatMap(([mode, verdict]) => verdictLines(mode, verdict, mode === buildMode)),
    "",
  ].join("\n");
}

export class Explainer {
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  private text = "";
  private readonly provider = vscode.workspace.registerTextDocumentContentProvider(PAGE.scheme, {
    onDidChange: this.changes.event,
    provideTextDocumentContent: () => this.text,
  });

  constructor(private readonly server: Server) {}

  dispose(): void {
    this.provider.dispose();
  }

  /** Without a name, explains the declaration at the cursor, or else asks for one. */
  async explain(name: string | undefined): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    if (name === undefined && editor?.document.uri.scheme === "file") {
      const { line, character } = editor.selection.active;
      const cursor = { textDocument: { uri: editor.document.uri.toString() }, position: { line, character } };
      if (await this.show(cursor)) return;
    }
    name ??= await vscode.window.showInputBox({
      prompt: "A class or member, such as Player.walkSpeed or walk_speed",
    });
    if (name) await this.show({ name });
  }

  private async show(params: ExplainParams): Promise<boolean> {
    const { declarations = [], nearest = [] } = (await this.server.ask(explainRequest, params)) ?? {};
    if (declarations.length > 0) {
      this.text = declarations.map(describe).join("\n");
      this.changes.fire(PAGE);
      await vscode.window.showTextDocument(PAGE, {
        viewColumn: vscode.ViewColumn.Beside,
        preserveFocus: true,
      });
    } else if ("name" in params) {
      const advice = nearest.length > 0 ? ` Nearest: ${nearest.join(", ")}.` : "";
      void vscode.window.showWarningMessage(
        forNotification(`No class or member is called ${params.name}.${advice}`),
      );
    }
    return declarations.length > 0;
  }
}
