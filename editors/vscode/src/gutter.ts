// Marks each declaration of the visible editors as registered, missing or unknown.
import * as vscode from "vscode";
import { normalized, toRange } from "./places";
import { missed, registrationsOf, reportRequest, type Placed, type Registration } from "./protocol";
import type { Server } from "./server";

// Where a line has several declarations, the first of these is shown.
const MARKS: Record<string, (registration: Registration) => Placed[]> = {
  // One with an error is selected, but Godot will never get it.
  missing: (registration) => [...missed(registration), ...registration.errors],
  unknown: ({ unknown }) => unknown,
  registered: ({ classes }) =>
    classes.flatMap((script) =>
      [script, script.properties ?? [], script.signals ?? [], script.functions ?? []].flat(),
    ),
};

export class Gutter {
  private readonly marks;
  private readonly listeners;

  constructor(
    private readonly server: Server,
    home: vscode.Uri,
  ) {
    this.marks = Object.entries(MARKS).map(([name, select]) => ({
      select,
      type: vscode.window.createTextEditorDecorationType({
        gutterIconPath: vscode.Uri.joinPath(home, "icons", `${name}.svg`),
        gutterIconSize: "contain",
        rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
      }),
    }));
    const drawAll = () => Promise.all(vscode.window.visibleTextEditors.map((editor) => this.draw(editor)));
    this.listeners = [
      server.onChange(drawAll),
      vscode.window.onDidChangeVisibleTextEditors(drawAll),
      vscode.workspace.onDidChangeConfiguration(
        (event) => event.affectsConfiguration("gdjls.gutter") && drawAll(),
      ),
    ];
  }

  dispose(): void {
    for (const each of [...this.listeners, ...this.marks.map(({ type }) => type)]) each.dispose();
  }

  private async draw(editor: vscode.TextEditor): Promise<void> {
    const { document } = editor;
    if (document.uri.scheme !== "file") return;
    const { version } = document;
    const uri = document.uri.toString();
    const isWanted = vscode.workspace.getConfiguration("gdjls").get<boolean>("gutter", true);
    const report = isWanted ? await this.server.ask(reportRequest, { textDocument: { uri } }) : undefined;
    // The edit will bring another change.
    if (report && document.version !== version) return;

    const registrations = registrationsOf(report?.modules ?? []);
    const markedLines = new Set<number>();
    for (const { type, select } of this.marks) {
      const ranges = [];
      for (const { range, uri: place } of registrations.flatMap(select)) {
        if (!range || !place || normalized(place) !== uri || markedLines.has(range.start.line)) continue;
        markedLines.add(range.start.line);
        ranges.push(toRange(range));
      }
      editor.setDecorations(type, ranges);
    }
  }
}
