// Holds every message that the server sent in the other tests against the types of the LSP's own package.
import Ajv, { type ValidateFunction } from "ajv";
import assert from "node:assert/strict";
import { createReadStream, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { createGenerator } from "ts-json-schema-generator";
import { tool, variable } from "./support";

const RESULTS = {
  initialize: "InitializeResult",
  shutdown: "null",
  "textDocument/hover": "Hover | null",
  "textDocument/codeAction": "(Command | CodeAction)[] | null",
  "textDocument/codeLens": "CodeLens[] | null",
  "textDocument/inlayHint": "InlayHint[] | null",
  "textDocument/completion": "CompletionItem[] | CompletionList | null",
  "textDocument/definition": "Definition | DefinitionLink[] | null",
  "textDocument/references": "Location[] | null",
  "workspace/symbol": "SymbolInformation[] | WorkspaceSymbol[] | null",
  "workspace/executeCommand": "null",
  "gdjls/report": "{ modules: object[] }",
  "gdjls/explain": "{ declarations: object[]; nearest: string[] }",
  "gdjls/status": "{ modules: object[] }",
};
const REQUESTS = {
  "client/registerCapability": "RegistrationParams",
  "workspace/configuration": "ConfigurationParams",
  "workspace/codeLens/refresh": "never",
  "workspace/inlayHint/refresh": "never",
  "window/showMessageRequest": "ShowMessageRequestParams",
  "window/workDoneProgress/create": "WorkDoneProgressCreateParams",
};
const NOTIFICATIONS = {
  "textDocument/publishDiagnostics": "PublishDiagnosticsParams",
  "window/logMessage": "LogMessageParams",
  "window/showMessage": "ShowMessageParams",
  "$/progress":
    "{ token: ProgressToken; value: WorkDoneProgressBegin | WorkDoneProgressReport | WorkDoneProgressEnd }",
  "gdjls/changed": "{ uris: string[] | null }",
  "gdjls/buildStatus": "{ state: string; text: string; errors: number; warnings: number }",
};

interface Line {
  answers: string | null;
  message: { method?: string; error?: unknown };
}

function messageTypes(): Map<string, string> {
  const call = (method: string, type: string) =>
    `method: "${method}"; ${type === "never" ? "" : `params: ${type}`}`;
  return new Map([
    // To a request that a test sent as bytes, whose method the transcript does not know.
    ["reply", `id: number | string; result: ${Object.values(RESULTS).join(" | ")}`],
    ["error", "id: number | string | null; error: { code: number; message: string }"],
    ...Object.entries(RESULTS).map(
      ([method, type]) => [method, `id: number | string; result: ${type}`] as const,
    ),
    ...Object.entries(REQUESTS).map(
      ([method, type]) => [method, `id: number | string; ${call(method, type)}`] as const,
    ),
    ...Object.entries(NOTIFICATIONS).map(([method, type]) => [method, call(method, type)] as const),
  ]);
}

function compileValidators(): Map<string, ValidateFunction> {
  const types = [...messageTypes()];
  const source = types
    .map(([, fields], index) => `export interface Sent${index} { jsonrpc: "2.0"; ${fields} }`)
    .join("\n");
  const names = new Set(source.match(/\b(?!Sent)[A-Z]\w+(?![\w/]*")/g));
  // Where the package can be found.
  const path = tool("npm/sent.ts");
  const tsconfig = tool("npm/tsconfig.json");
  writeFileSync(
    path,
    `import { ${[...names].join(", ")} } from "vscode-languageserver-protocol";\n${source}`,
  );
  const schema = createGenerator({ path, tsconfig, skipTypeCheck: true, jsDoc: "none" }).createSchema("*");
  // TypeScript has no such types, so the package calls them numbers and strings.
  const exact = {
    integer: { type: "integer", minimum: -(2 ** 31), maximum: 2 ** 31 - 1 },
    uinteger: { type: "integer", minimum: 0, maximum: 2 ** 31 - 1 },
    DocumentUri: { type: "string", pattern: "^[a-z]+:/" },
  };
  const ajv = new Ajv({ strict: false }).addSchema(
    { ...schema, definitions: { ...schema.definitions, ...exact } },
    "lsp",
  );
  return new Map(
    types.map(([kind], index) => [kind, ajv.compile({ $ref: `lsp#/definitions/Sent${index}` })]),
  );
}

const validators = compileValidators();

function kindOf({ answers, message }: Line): string {
  return message.error === undefined ? (message.method ?? answers ?? "reply") : "error";
}

function faultOf(line: Line): string | undefined {
  const validate = validators.get(kindOf(line));
  if (!validate) return `no type is listed for ${kindOf(line)}`;
  return validate(line.message) ? undefined : JSON.stringify(validate.errors);
}

test("a wrong message is caught", () => {
  const start = { line: 0, character: 0 };
  const faultWith = (change: object) => {
    const diagnostics = [{ range: { start, end: start }, message: "", ...change }];
    const message = {
      jsonrpc: "2.0",
      method: "textDocument/publishDiagnostics",
      params: { uri: "file:///a", diagnostics },
    };
    return faultOf({ answers: null, message });
  };
  assert.equal(faultWith({}), undefined);
  const negative = { range: { start, end: { line: -1, character: 0 } } };
  for (const change of [{ severity: 7 }, { sevrity: 1 }, { message: undefined }, negative])
    assert.ok(faultWith(change), JSON.stringify(change));
});

test("all that the server sent is valid, and it sent every kind", async (context) => {
  const unseen = new Set(validators.keys());
  let count = 0;
  for await (const text of createInterface(createReadStream(variable("GDJLS_TRANSCRIPT")))) {
    const line = JSON.parse(text) as Line;
    const fault = faultOf(line);
    if (fault !== undefined) assert.fail(`${fault} in ${text.slice(0, 2000)}`);
    unseen.delete(kindOf(line));
    count++;
  }
  assert.deepEqual([...unseen], []);
  context.diagnostic(`${count} messages of ${validators.size} kinds`);
});
