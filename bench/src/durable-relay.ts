// The least that any durable proxy does: a TCP relay that syncs what the client sends before it passes that on.
import { fdatasyncSync, openSync, writeSync } from "node:fs";
import { type AddressInfo, connect, createServer } from "node:net";

const FILE_BYTES = 8 << 20;
const file = openSync("relay.log", "w");
writeSync(file, Buffer.alloc(FILE_BYTES));
let position = 0;

const server = createServer({ noDelay: true }, (near) => {
  const far = connect({ port: Number(process.argv[2]), host: "127.0.0.1", noDelay: true });
  far.on("error", () => near.destroy()).pipe(near);
  near.on("error", () => far.destroy());
  near.on("data", (chunk: Buffer) => {
    position = (position + writeSync(file, chunk, 0, chunk.length, position)) % FILE_BYTES;
    fdatasyncSync(file);
    far.write(chunk);
  });
}).listen(0, "127.0.0.1", () =>
  console.log(JSON.stringify({ url: `tcp://127.0.0.1:${(server.address() as AddressInfo).port}` })),
);
