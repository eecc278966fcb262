import * as vscode from "vscode";
import type { Position, Range } from "vscode-languageclient/node";

export function toPosition({ line, character }: Position): vscode.Position {
  return new vscode.Position(line, character);
}

export function toRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(toPosition(start), toPosition(end));
}

/** The server escapes a URI in one way until its file is opened, and in VS Code's from then on. */
export function normalized(uri: string): string {
  return vscode.Uri.parse(uri).toString();
}
