// Each module's classes without their members, kept by file so that an edit costs one file's report.
import { normalized } from "./places";
import {
  registrationsOf,
  reportRequest,
  type ModuleReport,
  type Placed,
  type Registration,
} from "./protocol";
import type { Change, Server } from "./server";

export interface ModuleOutline {
  modes: string[];
  /** What has no file is under "". */
  files: Map<string, Registration>;
}

function byFile(module: ModuleReport): Map<string, Registration> {
  const files = new Map<string, Registration>();
  const fileOf = ({ uri }: Placed) => {
    const key = uri === undefined ? "" : normalized(uri);
    const file = files.get(key) ?? { classes: [], missing: [], unknown: [], errors: [] };
    files.set(key, file);
    return file;
  };
  for (const { classes, missing, unknown, errors } of Object.values(module.modes)) {
    for (const each of classes) fileOf(each).classes.push(each);
    for (const each of missing) fileOf(each).missing.push(each);
    for (const each of unknown) fileOf(each).unknown.push(each);
    for (const each of errors) fileOf(each).errors.push(each);
  }
  return files;
}

export class Outline {
  /** By the URI of the module's folder. */
  modules = new Map<string, ModuleOutline>();
  /** The mode to preview, or undefined for the one that the editor shows. */
  mode: string | undefined;

  constructor(private readonly server: Server) {}

  /** Says whether it differs now. */
  async update(change: Change): Promise<boolean> {
    if (change)
      return (await Promise.all([...change].map((uri) => this.updateFile(normalized(uri))))).includes(true);
    this.modules = new Map(
      (await this.report(undefined, true)).map((module) => [
        normalized(module.uri),
        { modes: Object.keys(module.modes), files: byFile(module) },
      ]),
    );
    return true;
  }

  /** With the members. */
  async whole(moduleUri: string, fileUri: string): Promise<Registration | undefined> {
    const modules = await this.report(fileUri, false);
    return registrationsOf(modules.filter(({ uri }) => normalized(uri) === moduleUri))[0];
  }

  private async report(uri: string | undefined, outline: boolean): Promise<ModuleReport[]> {
    const textDocument = uri === undefined ? undefined : { uri };
    return (await this.server.ask(reportRequest, { textDocument, outline, mode: this.mode }))?.modules ?? [];
  }

  private async updateFile(uri: string): Promise<boolean> {
    const reports = await this.report(uri, true);
    let differs = false;
    for (const [moduleUri, { files }] of this.modules) {
      const report = reports.find((module) => normalized(module.uri) === moduleUri);
      const file = report && byFile(report).get(uri);
      differs ||= JSON.stringify(file) !== JSON.stringify(files.get(uri));
      if (file) files.set(uri, file);
      else files.delete(uri);
    }
    return differs;
  }
}
