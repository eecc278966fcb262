// Names and messages come from the user's files, and some of VS Code's plain strings have markup.
import { Uri } from "vscode";

const ZERO_WIDTH_SPACE = "\u200b";

/** A notification makes `[text](command:...)` a link, and has no escape for it. */
export function forNotification(text: string): string {
  return text.replaceAll("](", `]${ZERO_WIDTH_SPACE}(`);
}

/** The status bar, lenses and pick lists make `$(name)` an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll("$(", `$${ZERO_WIDTH_SPACE}(`);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function lastName(uri: string): string {
  return Uri.parse(uri).path.replace(/^.*\//s, "");
}
