/** The client, the PLC and the forwarder get chunks as small as SINT's, or their own collections would hide what it adds. */
export const transportSettings = { sendBufferSize: 16 << 10, receiveBufferSize: 16 << 10, maxMessageSize: 64 << 20 };
