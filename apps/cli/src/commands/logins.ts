import { readKeyId } from "@sint/gateway-server";
import { connect, connectFor } from "../connect.js";
import { must, type Options, type Report, table } from "../report.js";

type ForToken = Options & { token: string };

export async function login(options: Options): Promise<Report> {
  const bearer = await (await connect(options)).bearer();
  return { json: { bearer }, text: bearer };
}

export async function createCredential(options: ForToken): Promise<Report> {
  const [client, tokenId] = await connectFor(options.token, options);
  const credential = await client.credentials.create(tokenId);
  const { password, signingKey, endpoints = {} } = credential;
  const rows = [
    ["password", password],
    ...(signingKey ? [["signing key", signingKey]] : []),
    ...Object.entries(endpoints),
  ];
  return {
    json: credential,
    text: `${table(["username", credential.username], rows, "")}\nThe ${signingKey ? "password and the key are" : "password is"} not shown again.`,
  };
}

export async function renewCredential(username: string, options: ForToken): Promise<Report> {
  const [client, tokenId] = await connectFor(options.token, options);
  return {
    json: await client.credentials.renew(username, tokenId),
    text: `${username} now stands for the token ${tokenId}`,
  };
}

export async function removeCredential(username: string, options: Options): Promise<Report> {
  return {
    json: await (await connect(options)).credentials.remove(username),
    text: `Removed the credential ${username}`,
  };
}

export async function agent(
  order: "show" | "trip" | "reset" | "bar" | "unbar",
  name: string,
  options: Options,
): Promise<Report> {
  const [{ agents }, id] = [await connect(options), must(readKeyId(name))];
  const view = await (order === "show" ? agents.get(id) : agents.order(id, order));
  return { json: view, text: `${id}: circuit breaker ${view.breaker}${view.barred ? ", key barred" : ""}` };
}
