import { messageOf } from "@sint/core";
import { findRclnodejs, hasType, requirePeer } from "../native/installation.js";
import type { Domain } from "../settings.js";
import type { InterfaceType, Rclnodejs, RosNode } from "./rclnodejs.js";

const folder = findRclnodejs() as string;
export const ros: Rclnodejs = requirePeer("rclnodejs");

/** rmw's numbers for a QoS profile. */
const KEEP_LAST = 1;
export const [RELIABLE, BEST_EFFORT] = [1, 2];
export const [TRANSIENT_LOCAL, VOLATILE] = [1, 2];
const SPIN_MS = 100;

export type Say = (message: object, sent?: () => void) => void;

export function qos(depth: number, reliability: number, durability: number): object {
  return new ros.QoS(KEEP_LAST, depth, reliability, durability);
}

const types = new Map<string, InterfaceType>();

export function typeNamed(name: string): InterfaceType {
  if (!types.has(name) && !hasType(folder, name)) throw new Error(`rclnodejs does not know ${name}`);
  const type = types.get(name) ?? ros.require(name);
  types.set(name, type);
  return type;
}

/** A throw inside one of rclnodejs's callbacks aborts the process. */
export function guarded<A extends unknown[]>(say: Say, job: (...args: A) => void): (...args: A) => void {
  return (...args) => {
    try {
      job(...args);
    } catch (thrown) {
      say({ op: "status", level: "error", msg: messageOf(thrown) });
    }
  };
}

const inherited = { ...process.env };

/** Where agents join with no keystore, being on this machine is their only credential, so the domain stays on it. */
export async function joinDomain(
  name: string,
  { domain, keystore }: Domain,
  side: "robot" | "agents",
): Promise<RosNode> {
  const settings = {
    ROS_SECURITY_ENABLE: keystore ? "true" : "false",
    ROS_SECURITY_STRATEGY: "Enforce",
    ROS_SECURITY_KEYSTORE: keystore ?? "",
    ROS_SECURITY_ENCLAVE_OVERRIDE: "",
    ROS_LOCALHOST_ONLY: side === "agents" && !keystore ? "1" : (inherited.ROS_LOCALHOST_ONLY ?? ""),
    ROS_AUTOMATIC_DISCOVERY_RANGE:
      side === "agents" && !keystore ? "LOCALHOST" : (inherited.ROS_AUTOMATIC_DISCOVERY_RANGE ?? ""),
  };
  Object.assign(process.env, settings);
  // Given a Number, it would silently take the default domain.
  const context = new ros.Context(BigInt(domain));
  await ros.init(context, ["sint", "--ros-args", "--enclave", "/sint"]);
  // Its own would destroy the publishers before a last stop is out.
  ros.removeSignalHandlers();
  if (Number(context.domainId) !== domain)
    throw new Error(`rclnodejs joined domain ${context.domainId}, not ${domain}`);
  // Through its parameters, any peer could put the node on simulated time.
  const node = new ros.Node(name, "", context, {
    startParameterServices: false,
    startTypeDescriptionService: false,
    enableRosout: false,
  });
  node.spin(SPIN_MS);
  return node;
}
