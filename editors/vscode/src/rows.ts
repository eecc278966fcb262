// Lays a report out as the rows of the tree. Labels, descriptions and tooltips are strings, which VS Code
// shows as they are.
import * as vscode from "vscode";
import { toRange } from "./places";
import {
  missed,
  type Absence,
  type Member,
  type MemberKind,
  type Placed,
  type Registration,
  type Script,
} from "./protocol";
import { counted } from "./text";

export interface Row extends Omit<vscode.TreeItem, "label"> {
  label: string;
  /** Stays the same across edits, so that the row stays expanded. The tree makes an id from it. */
  key: string;
  parent?: Row;
  /** What `gdjls/explain` knows it by. */
  name?: string;
  children?: () => Row[] | Promise<Row[]>;
}

const MISSING = new vscode.ThemeIcon("warning", new vscode.ThemeColor("problemsWarningIcon.foreground"));
const UNKNOWN = new vscode.ThemeIcon("question");
const ERROR = new vscode.ThemeIcon("error", new vscode.ThemeColor("problemsErrorIcon.foreground"));
const MEMBER_ICONS = { property: "symbol-field", signal: "symbol-event", function: "symbol-method" };

function opening({ uri, range }: Placed): vscode.Command | undefined {
  if (!uri || !range) return undefined;
  return {
    title: "Open",
    command: "vscode.open",
    arguments: [vscode.Uri.parse(uri), { selection: toRange(range) }],
  };
}

export function groupRow(label: string, icon: vscode.ThemeIcon, children: () => Row[]): Row {
  return {
    key: label,
    label,
    iconPath: icon,
    children,
    collapsibleState: vscode.TreeItemCollapsibleState.Collapsed,
  };
}

function memberRow(script: Script, kind: MemberKind, member: Member): Row {
  return {
    key: `${kind} ${member.name}`,
    name: `${script.fqName}.${member.name}`,
    label: member.signature,
    tooltip: `The ${kind} ${member.name} is registered: ${member.message}`,
    iconPath: new vscode.ThemeIcon(MEMBER_ICONS[kind]),
    command: opening(member),
  };
}

function absenceRows(
  registration: Registration,
  isWanted: (absence: Absence) => boolean,
  withClass: boolean,
): Row[] {
  const rowOf = (absence: Absence, verdict: string, icon: vscode.ThemeIcon): Row => {
    const name = absence.member === null ? absence.class : `${absence.class}.${absence.member}`;
    return {
      key: `${verdict} ${name}`,
      name,
      label:
        withClass || absence.member === null
          ? name.slice(absence.class.lastIndexOf(".") + 1)
          : absence.member,
      description: absence.message,
      tooltip: `${name} is ${verdict}: ${absence.message}`,
      iconPath: icon,
      command: opening(absence),
    };
  };
  return [
    ...missed(registration)
      .filter(isWanted)
      .map((absence) => rowOf(absence, "missing", MISSING)),
    ...registration.unknown.filter(isWanted).map((absence) => rowOf(absence, "unknown", UNKNOWN)),
  ];
}

/** `registration` is the whole one of the script's file. */
export function memberRows(registration: Registration, fqName: string): Row[] {
  const script = registration.classes.find((each) => each.fqName === fqName);
  if (!script) return [];
  const { properties = [], signals = [], functions = [], inherited = [] } = script;
  const rows = [
    ...absenceRows(registration, (absence) => absence.class === fqName, false),
    ...properties.map((member) => memberRow(script, "property", member)),
    ...signals.map((member) => memberRow(script, "signal", member)),
    ...functions.map((member) => memberRow(script, "function", member)),
  ];
  const inheritedRows = () =>
    inherited.map((member) => ({
      ...memberRow(script, member.kind, member),
      description: `from ${member.from}`,
    }));
  if (inherited.length > 0)
    rows.push(groupRow("Inherited", new vscode.ThemeIcon("type-hierarchy"), inheritedRows));
  return rows;
}

function scriptRow(outline: Registration, script: Script): Row {
  const count = (absences: Absence[]) => absences.filter((absence) => absence.class === script.fqName).length;
  const missing = count(missed(outline));
  const unknown = count(outline.unknown);
  return {
    key: script.fqName,
    name: script.fqName,
    label: script.registeredName,
    description: [script.godotBase, missing && `${missing} missing`, unknown && `${unknown} unknown`]
      .filter(Boolean)
      .join(" · "),
    tooltip: `${script.fqName} is registered: ${script.message}`,
    iconPath: new vscode.ThemeIcon("symbol-class", missing > 0 ? MISSING.color : undefined),
    command: opening(script),
    // Members are asked for by file, and a library's class has none.
    collapsibleState: script.uri ? vscode.TreeItemCollapsibleState.Collapsed : undefined,
  };
}

/** The scripts of one file, and whatever is missing outside them. */
export function fileRows(outline: Registration, membersOf: (script: Script) => Promise<Row[]>): Row[] {
  const scripts = new Set(outline.classes.map(({ fqName }) => fqName));
  return [
    ...outline.classes.map((script) => ({
      ...scriptRow(outline, script),
      children: () => membersOf(script),
    })),
    ...absenceRows(outline, (absence) => !scripts.has(absence.class), true),
  ];
}

export function errorRows(errors: Registration["errors"]): Row[] {
  const rows = () =>
    errors.map((error) => ({
      key: error.message,
      label: error.message,
      tooltip: error.message,
      iconPath: ERROR,
      command: opening(error),
    }));
  const group = groupRow(counted(errors.length, "error"), ERROR, rows);
  return errors.length > 0 ? [{ ...group, key: "errors", description: "the game will not register" }] : [];
}
