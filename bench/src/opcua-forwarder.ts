// The least that an OPC UA proxy does: it passes each Read and Write on, on one session, and decides nothing.
import * as ua from "node-opcua";
import { transportSettings } from "./opcua-chunks.js";

const [url = "", userName = "", password = ""] = process.argv.slice(2);
ua.setWarningLogger(() => undefined);
const store = new ua.OPCUACertificateManager({ rootFolder: "forwarder-pki", disableFileWatchers: true });
const client = ua.OPCUAClient.create({
  endpointMustExist: false,
  clientCertificateManager: store,
  keepSessionAlive: true,
  transportSettings,
});
await client.connect(url);
const session = await client.createSession({ type: ua.UserTokenType.UserName, userName, password });
type Done = (error: unknown, response: ua.Response) => void;
const upstream = session as unknown as { performMessageTransaction(request: ua.Request, done: Done): void };

class Forwarder extends ua.OPCUAServer {
  override on_request(...[message, channel]: Parameters<ua.OPCUAServer["on_request"]>): void {
    const { request } = message;
    if (request instanceof ua.ReadRequest || request instanceof ua.WriteRequest) {
      const { requestHeader } = request;
      this.getSession(requestHeader.authenticationToken)?.keepAlive();
      request.requestHeader = new ua.RequestHeader();
      upstream.performMessageTransaction(request, (_error, response) => {
        request.requestHeader = requestHeader;
        channel.send_response("MSG", response, message);
      });
    } else super.on_request(message, channel);
  }
}

const host = "127.0.0.1";
const server = new Forwarder({
  host,
  hostname: host,
  port: 0,
  serverCertificateManager: store,
  userCertificateManager: store,
});
await server.start();
console.log(JSON.stringify({ url: `opc.tcp://${host}:${server.endpoints[0]?.port}` }));
