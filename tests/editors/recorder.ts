// Stands between an editor and the server, and writes the same transcript as tests/support/lsp_client.h.
// Usage: recorder TRANSCRIPT GDJLS ARGUMENT...
import { spawn } from "node:child_process";
import { appendFileSync } from "node:fs";
import { Message, StreamMessageReader } from "vscode-languageserver-protocol/node";

const [transcript = "", program = "", ...words] = process.argv.slice(2);
const server = spawn(program, words, { stdio: ["pipe", "pipe", "inherit"] });
const methods = new Map<unknown, string>();
const replies: Message[] = [];

new StreamMessageReader(process.stdin).listen((message) => {
  if (Message.isRequest(message)) methods.set(message.id, message.method);
  flush();
});
new StreamMessageReader(server.stdout).listen((message) => {
  replies.push(message);
  flush();
});

// The readers decode in their own time, so a reply can be seen before its request.
function flush(): void {
  for (let message; (message = replies[0]); replies.shift()) {
    const id = Message.isResponse(message) ? message.id : null;
    if (id !== null && !methods.has(id)) return;
    appendFileSync(transcript, `${JSON.stringify({ answers: methods.get(id) ?? null, message })}\n`);
  }
}

process.stdin.pipe(server.stdin).on("error", () => process.stdin.destroy());
server.stdout.pipe(process.stdout).on("error", () => server.stdin.end());
server.on("close", (status) => {
  process.exitCode = status ?? 1;
  process.stdin.destroy();
});
