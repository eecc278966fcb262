// The server's own messages, as far as the extension reads them. docs/protocol.md has them whole.
import {
  NotificationType,
  RequestType,
  type Range,
  type TextDocumentIdentifier,
  type TextDocumentPositionParams,
} from "vscode-languageclient/node";

/** What comes from a library has no place. */
export interface Placed {
  uri?: string;
  range?: Range;
}

export type MemberKind = "property" | "signal" | "function";

export interface Member extends Placed {
  name: string;
  signature: string;
  message: string;
}

export interface Script extends Placed {
  fqName: string;
  registeredName: string;
  godotBase: string | null;
  message: string;
  // An outline has none of these.
  properties?: Member[];
  signals?: Member[];
  functions?: Member[];
  inherited?: (Member & { kind: MemberKind; from: string })[];
}

/** A declaration that is missing, or whose verdict is unknown. */
export interface Absence extends Placed {
  class: string;
  member: string | null;
  intended: boolean;
  message: string;
}

export interface Registration {
  classes: Script[];
  missing: Absence[];
  unknown: Absence[];
  errors: (Placed & { message: string })[];
}

export interface ModuleReport {
  uri: string;
  modes: Record<string, Registration>;
}

export interface ReportParams {
  textDocument?: TextDocumentIdentifier;
  mode?: string;
  outline?: boolean;
}

export interface Verdict {
  outcome: string;
  message: string;
  advice: string | null;
  signature: string | null;
  stages: { stage: string; passed: string }[];
  findings: { message: string }[];
}

export interface Explanation {
  class: string;
  member: string | null;
  kind: string;
  buildMode: string;
  modes: Record<string, Verdict>;
}

export type ExplainParams = TextDocumentPositionParams | { name: string };

export interface ModuleStatus {
  uri: string;
  mode: string;
  buildMode: string;
  state: "fresh" | "stale" | "never-built" | "unreadable" | "no-jar";
  summary: string;
}

export interface BuildStatus {
  state: "running" | "succeeded" | "failed" | "cancelled" | "untrusted";
  text: string;
}

export const reportRequest = new RequestType<ReportParams, { modules: ModuleReport[] }, void>("gdjls/report");
export const explainRequest = new RequestType<
  ExplainParams,
  { declarations: Explanation[]; nearest: string[] },
  void
>("gdjls/explain");
export const statusRequest = new RequestType<{ summary: true }, { modules: ModuleStatus[] }, void>(
  "gdjls/status",
);
export const changedNotification = new NotificationType<{ uris: string[] | null }>("gdjls/changed");
export const buildStatusNotification = new NotificationType<BuildStatus>("gdjls/buildStatus");
export const trustNotification = new NotificationType<{ trusted: boolean }>("gdjls/trust");

export function registrationsOf(modules: ModuleReport[]): Registration[] {
  return modules.flatMap((module) => Object.values(module.modes));
}

/** The rest of `missing` was never meant for Godot. */
export function missed(registration: Registration): Absence[] {
  return registration.missing.filter((absence) => absence.intended);
}
