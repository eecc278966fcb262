// The view "Godot Registration".
import * as vscode from "vscode";
import type { TextDocumentPositionParams } from "vscode-languageclient/node";
import { Outline, type ModuleOutline } from "./outline";
import { normalized } from "./places";
import type { Script } from "./protocol";
import { errorRows, fileRows, groupRow, memberRows, type Row } from "./rows";
import type { Change, Server } from "./server";
import { lastName } from "./text";

const collator = new Intl.Collator(undefined, { numeric: true });

export class RegistrationTree implements vscode.TreeDataProvider<Row> {
  private readonly redraws = new vscode.EventEmitter<Row[] | undefined>();
  readonly onDidChangeTreeData = this.redraws.event;
  private readonly view;
  private readonly outline;
  private updates = Promise.resolve();
  /** The top rows, and among them or below them the scripts by their files. */
  private roots: Row[] = [];
  private scripts = new Map<string, Row[]>();
  /** Nothing is asked for while the view is hidden. */
  private isBehind = true;

  constructor(server: Server) {
    this.outline = new Outline(server);
    this.view = vscode.window.createTreeView("gdjls.registration", {
      treeDataProvider: this,
      showCollapseAll: true,
    });
    this.view.onDidChangeVisibility(({ visible }) => visible && this.isBehind && this.update(undefined));
    server.onChange(async (change) => {
      if (this.view.visible) await this.update(change);
      else this.isBehind = true;
    });
  }

  dispose(): void {
    this.view.dispose();
  }

  getTreeItem(row: Row): vscode.TreeItem {
    return Object.assign(new vscode.TreeItem(row.label), row);
  }

  getParent(row: Row): Row | undefined {
    return row.parent;
  }

  async getChildren(parent?: Row): Promise<Row[]> {
    if (parent) return adopt(parent, (await parent.children?.()) ?? []);
    await this.updates;
    return this.roots;
  }

  async pickMode(): Promise<void> {
    const choices = [
      { label: "As the editor shows", mode: undefined },
      ...["Explicit", "Inferred", "Automatic"].map((label) => ({ label, mode: label.toLowerCase() })),
    ].map((choice) => ({
      ...choice,
      description: choice.mode === this.outline.mode ? "current" : undefined,
    }));
    const placeHolder = "Preview a mode in the tree. The build and the editor keep theirs";
    const choice = await vscode.window.showQuickPick(choices, { placeHolder });
    if (!choice) return;
    this.outline.mode = choice.mode;
    await this.update(undefined);
  }

  async reveal({ textDocument, position }: TextDocumentPositionParams): Promise<void> {
    await vscode.commands.executeCommand("gdjls.registration.focus");
    await (this.isBehind ? this.update(undefined) : this.updates);
    const uri = normalized(textDocument.uri);
    const script = [...this.outline.modules.values()]
      .flatMap(({ files }) => files.get(uri)?.classes ?? [])
      .find(({ range }) => range?.start.line === position.line);
    const row = this.scripts.get(uri)?.find(({ name }) => name === script?.fqName);
    if (row) await this.view.reveal(row, { expand: true });
  }

  // One at a time, so that an old answer never replaces a newer one.
  private update(change: Change): Promise<void> {
    const needed = this.isBehind ? undefined : change;
    this.isBehind = false;
    this.updates = this.updates.then(async () => {
      if (await this.outline.update(needed)) {
        this.layOut();
        this.redraws.fire(undefined);
        return;
      }
      const touched = [...(needed ?? [])].flatMap((uri) => this.scripts.get(normalized(uri)) ?? []);
      if (touched.length > 0) this.redraws.fire(touched);
    });
    return this.updates;
  }

  private layOut(): void {
    const modules = [...this.outline.modules];
    const modes = [...new Set(modules.flatMap(([, module]) => module.modes))].join(", ");
    this.view.description = modes;
    this.view.message = this.outline.mode && `A preview of ${modes}. The build keeps its own mode.`;
    this.scripts = new Map();
    const roots = modules.flatMap(([uri, module]) => {
      const rows = this.moduleRows(uri, module);
      if (modules.length === 1) return rows;
      const folder = groupRow(lastName(uri), new vscode.ThemeIcon("package"), () => rows);
      folder.key = uri;
      folder.collapsibleState = vscode.TreeItemCollapsibleState.Expanded;
      adopt(undefined, [folder]);
      adopt(folder, rows);
      return [folder];
    });
    this.roots = adopt(undefined, roots);
  }

  private moduleRows(moduleUri: string, { files }: ModuleOutline): Row[] {
    const rows = [...files].flatMap(([uri, outline]) => {
      const membersOf = async ({ fqName }: Script) => {
        const whole = await this.outline.whole(moduleUri, uri);
        return whole ? memberRows(whole, fqName) : [];
      };
      const own = fileRows(outline, membersOf);
      this.scripts.set(uri, [...(this.scripts.get(uri) ?? []), ...own]);
      return own;
    });
    rows.sort((a, b) => collator.compare(a.label, b.label));
    return [...errorRows([...files.values()].flatMap(({ errors }) => errors)), ...rows];
  }
}

// VS Code refuses two rows with one id, and overloads and duplicate classes share a key.
function adopt(parent: Row | undefined, rows: Row[]): Row[] {
  const namesakes = new Map<string, number>();
  for (const row of rows) {
    const earlier = namesakes.get(row.key) ?? 0;
    namesakes.set(row.key, earlier + 1);
    row.parent = parent;
    row.id = `${parent?.id ?? ""}/${row.key}#${earlier}`;
    row.contextValue = row.name === undefined ? undefined : "declaration";
  }
  return rows;
}
