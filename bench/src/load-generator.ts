// Keeps one request in flight on each connection, checks every answer, and prints the rate. It runs as its own process.
import { spawnSync } from "node:child_process";
import { connect } from "node:net";
import { setPriority } from "node:os";
import { generateUUIDv7 } from "@sint/core";
import { standardRequest, TWISTS } from "./standard-request.js";

export interface Load {
  readonly url: string;
  readonly bearer: string;
  readonly agentId: string;
  readonly tokenId: string;
  readonly resource: string;
  readonly connections: number;
  readonly durationMs: number;
}

const load: Load = JSON.parse(process.argv[2] ?? "");
// It stands for clients on other machines, so it gives way to the gateway and to the process that measures.
setPriority(19);
// On Linux only the idle class gives way at once. Where there is no chrt, the low priority has to do.
spawnSync("chrt", ["--idle", "--all-tasks", "--pid", "0", String(process.pid)]);
const { host, hostname, port } = new URL(load.url);

/** Each request as the text before its id and the text after it. */
const templates = TWISTS.map((_, index) => {
  const request = standardRequest(index, load.agentId, load.tokenId, load.resource);
  const body = JSON.stringify(request);
  const headers = `host: ${host}\r\nauthorization: Bearer ${load.bearer}\r\ncontent-type: application/json\r\ncontent-length: ${body.length}`;
  return `POST /v1/intercept HTTP/1.1\r\n${headers}\r\n\r\n${body}`.split(request.requestId) as [string, string];
});

let [sent, passed, refused] = [0, 0, 0];
const shared = Buffer.alloc(1 << 16);
for (let i = 0; i < load.connections; i++) {
  let text = "";
  const send = () => {
    const template = templates[sent++ % templates.length] as [string, string];
    socket.write(template[0] + generateUUIDv7() + template[1], "latin1");
  };
  const callback = (length: number) => {
    text += shared.toString("latin1", 0, length);
    if (!text.endsWith("}")) return true;
    if (text.includes('"action":"allow"')) passed++;
    else refused++;
    text = "";
    send();
    return true;
  };
  const socket = connect(
    { host: hostname, port: Number(port), noDelay: true, onread: { buffer: shared, callback } },
    send,
  );
}

const startMs = performance.now();
function finish(): void {
  console.log(JSON.stringify({ rate: (1000 * passed) / (performance.now() - startMs), refused }));
  process.exit();
}
setTimeout(finish, load.durationMs);
process.on("SIGTERM", finish);
