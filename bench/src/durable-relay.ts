// The least that any durable proxy does: a relay that syncs what the client sends before it passes that on.
import { createSocket } from "node:dgram";
import { fdatasyncSync, openSync, writeSync } from "node:fs";
import { type AddressInfo, connect, createServer } from "node:net";

const FILE_BYTES = 8 << 20;
const [host, port] = ["127.0.0.1", Number(process.argv[2])];
const file = openSync("relay.log", "w");
writeSync(file, Buffer.alloc(FILE_BYTES));
let position = 0;

function store(chunk: Buffer): Buffer {
  position = (position + writeSync(file, chunk, 0, chunk.length, position)) % FILE_BYTES;
  fdatasyncSync(file);
  return chunk;
}

const announce = (address: unknown) =>
  console.log(JSON.stringify({ url: `tcp://${host}:${(address as AddressInfo).port}` }));

if (process.argv[3] === "udp") {
  const [near, far] = [createSocket("udp4"), createSocket("udp4")];
  near.on("message", (datagram) => far.send(store(datagram)));
  far.connect(port, host, () => near.bind(0, host, () => announce(near.address())));
} else {
  const server = createServer({ noDelay: true }, (near) => {
    const far = connect({ port, host, noDelay: true });
    far.on("error", () => near.destroy()).pipe(near);
    near.on("error", () => far.destroy());
    near.on("data", (chunk: Buffer) => far.write(store(chunk)));
  }).listen(0, host, () => announce(server.address()));
}
