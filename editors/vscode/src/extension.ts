// Wires the parts together. All that they show comes from the server.
import * as vscode from "vscode";
import {
  ReferencesRequest,
  type ExecuteCommandSignature,
  type Middleware,
  type TextDocumentPositionParams,
} from "vscode-languageclient/node";
import { Explainer } from "./explain";
import { Gutter } from "./gutter";
import { toPosition, toRange } from "./places";
import type { Row } from "./rows";
import { Server } from "./server";
import { StatusItem } from "./status";
import { withoutIcons } from "./text";
import { RegistrationTree } from "./tree";

let running: Server | undefined;

// Where it is set now, or the new value might not count.
async function setMode(mode: string): Promise<void> {
  const settings = vscode.workspace.getConfiguration("gdjls");
  const isGlobal = settings.inspect("mode")?.workspaceValue === undefined;
  await settings.update("mode", mode, isGlobal);
}

async function showUses(
  server: Server,
  { textDocument, position }: TextDocumentPositionParams,
): Promise<void> {
  const place = [vscode.Uri.parse(textDocument.uri), toPosition(position)];
  const uses = await server.ask(ReferencesRequest.type, {
    textDocument,
    position,
    context: { includeDeclaration: false },
  });
  const locations = (uses ?? []).map(
    ({ uri, range }) => new vscode.Location(vscode.Uri.parse(uri), toRange(range)),
  );
  await vscode.commands.executeCommand("editor.action.showReferences", ...place, locations);
}

// The server would ask a question of its own, which must not stand in for VS Code's.
async function askForTrust(): Promise<void> {
  const message = "A build runs the project's code, so it needs a trusted workspace.";
  if (await vscode.window.showWarningMessage(message, "Manage Workspace Trust"))
    await vscode.commands.executeCommand("workbench.trust.manage");
}

// A lens begins with the script's name, which may be any text.
const provideCodeLenses: Middleware["provideCodeLenses"] = async (document, token, next) => {
  const lenses = await next(document, token);
  for (const { command } of lenses ?? []) if (command) command.title = withoutIcons(command.title);
  return lenses;
};

export async function activate({ extensionUri, subscriptions }: vscode.ExtensionContext): Promise<void> {
  // The client registers the server's commands, and sends each through here.
  async function executeCommand(
    command: string,
    args: unknown[],
    send: ExecuteCommandSignature,
  ): Promise<unknown> {
    switch (command) {
      case "gdjls.setMode":
        return setMode(args[0] as string);
      case "gdjls.showScript":
        return tree.reveal(args[0] as TextDocumentPositionParams);
      case "gdjls.showUses":
        return showUses(server, args[0] as TextDocumentPositionParams);
      default:
        // A button in the view would pass the selected row.
        return vscode.workspace.isTrusted ? send(command, []) : askForTrust();
    }
  }

  const server = new Server(extensionUri, { executeCommand, provideCodeLenses });
  const tree = new RegistrationTree(server);
  const explainer = new Explainer(server);
  running = server;
  subscriptions.push(
    server.log,
    tree,
    explainer,
    new StatusItem(server),
    new Gutter(server, extensionUri),
    vscode.commands.registerCommand("gdjls.explain", (row?: Partial<Row>) => explainer.explain(row?.name)),
    vscode.commands.registerCommand("gdjls.previewMode", () => tree.pickMode()),
    vscode.commands.registerCommand("gdjls.restart", () => server.restart()),
    vscode.commands.registerCommand("gdjls.showLog", () => {
      server.log.show(true);
    }),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.grantTrust()),
    vscode.workspace.onDidChangeConfiguration(() => server.followSettings()),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
