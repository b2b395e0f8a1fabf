import { Turns } from "@sint/bridging";
import type { IPublishPacket } from "mqtt-packet";
import { type Access, Uplink } from "../wire/uplink.js";
import { ownHello, subscribeAll } from "./broker-link.js";

const turns = new Turns(64);

export interface Listening {
  /** Undefined where it was reached. */
  readonly fault?: { readonly why: string; readonly reasonCode: number };
  /** Whether the broker refused any of the filters. */
  readonly refused: boolean;
}

/** Subscribes on a connection of its own, until `hear` returns true or the time is up. */
export function listenBriefly(
  access: Access,
  filters: readonly string[],
  forMs: number,
  hear: (packet: IPublishPacket) => boolean,
): Promise<Listening> {
  return new Promise((resolve) => {
    let [timer, refused, isOver]: [NodeJS.Timeout | undefined, boolean, boolean] = [undefined, false, false];
    function finish(): void {
      isOver = true;
      void uplink.close();
      resolve({ refused });
    }
    const uplink: Uplink = new Uplink(access, ownHello(), turns, {
      opened() {
        subscribeAll(uplink, filters);
        timer = setTimeout(finish, filters.length > 0 ? forMs : 0);
      },
      received(packet) {
        if (packet.cmd === "suback") refused ||= packet.granted.some((code) => Number(code) > 2);
        if (packet.cmd !== "publish" || isOver) return;
        if (packet.qos > 0) uplink.stream.send({ cmd: "puback", messageId: packet.messageId, reasonCode: 0 });
        if (hear(packet)) finish();
      },
      closed(why, reasonCode) {
        clearTimeout(timer);
        resolve({ fault: { why, reasonCode }, refused });
      },
    });
  });
}
