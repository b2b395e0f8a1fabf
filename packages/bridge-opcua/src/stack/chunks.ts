// node-opcua allocates a whole chunk for each message, however small. At its own 512 KB, a hundred messages a second set
// off a full collection in each, and a pause of 10 ms.
import { adjustLimitsWithParameters, type OPCUAServerOptions } from "node-opcua";

const CHUNK_BYTES = 16 << 10;
/** For a client that takes only so many chunks, and would otherwise get less than it has room for. */
const COUNTED_CHUNK_BYTES = 64 << 10;
const MAX_MESSAGE_BYTES = 64 << 20;

/** Both sizes are the same, since its client takes one for the other. */
export const CLIENT_CHUNKS = {
  sendBufferSize: CHUNK_BYTES,
  receiveBufferSize: CHUNK_BYTES,
  maxMessageSize: MAX_MESSAGE_BYTES,
};

export const SERVER_CHUNKS: OPCUAServerOptions["transportSettings"] = {
  adjustTransportLimits: (hello) =>
    adjustLimitsWithParameters(hello, {
      minBufferSize: 8192,
      maxBufferSize: hello.maxChunkCount ? COUNTED_CHUNK_BYTES : CHUNK_BYTES,
      minMaxMessageSize: 128 << 10,
      defaultMaxMessageSize: 16 << 20,
      maxMaxMessageSize: MAX_MESSAGE_BYTES,
      minMaxChunkCount: 1,
      defaultMaxChunkCount: MAX_MESSAGE_BYTES / CHUNK_BYTES,
      maxMaxChunkCount: MAX_MESSAGE_BYTES / 8192,
    }),
};
