import { fail, ok, type Result } from "@sint/core";

export type Address =
  | { readonly kind: "udpin" | "udpout" | "tcp"; readonly host: string; readonly port: number }
  | { readonly kind: "serial"; readonly path: string; readonly baud: number };

const USUAL_BAUD = 57_600;

/** As MAVSDK writes them. pymavlink's way, with no slashes, means the same. */
export function parseAddress(text: string): Result<Address> {
  const [, path, baud = USUAL_BAUD] = /^serial:(?:\/\/)?(\S.*?)(?::([1-9]\d{2,6}))?$/.exec(text) ?? [];
  if (path) return ok({ kind: "serial", path, baud: Number(baud) });
  const [, kind, host, port] = /^(udpin|udpout|tcp)(?::\/\/|:)(\[[\da-f:.]+\]|[\w.-]+):(\d{1,5})$/i.exec(text) ?? [];
  if (kind && host && Number(port) >= 1 && Number(port) <= 65_535)
    return ok({ kind: kind.toLowerCase() as "tcp", host: host.replace(/^\[|\]$/g, ""), port: Number(port) });
  return fail(
    "INVALID",
    "expected udpin://HOST:PORT where the vehicle sends to SINT, udpout://HOST:PORT where it listens, tcp://HOST:PORT or serial://PATH:BAUD",
  );
}
