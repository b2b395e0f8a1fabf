import type { Kind } from "./names.js";
import type { Robot } from "./robot.js";

/** ROS names hold nothing that XML would have to escape. */
function allow(kind: Kind, permission: string, names: readonly string[]): string[] {
  if (names.length === 0) return [];
  const element = kind.slice(0, -1);
  return [
    `<${kind} ${permission}="ALLOW">`,
    ...names.map((name) => `  <${element}>${name}</${element}>`),
    `</${kind}>`,
  ];
}

/**
 * Patterns for every name but these. A DENY rule would be shorter, but under one Cyclone DDS keeps a node from the topic
 * altogether, so that the robot could not subscribe to its own commands.
 */
export function allBut(names: readonly string[], prefix = "/"): string[] {
  const next = [...new Set(names.flatMap((name) => name[prefix.length] ?? []))];
  if (names.length === 0) return [`${prefix}*`];
  return [
    ...(names.includes(prefix) || prefix.endsWith("/") ? [] : [prefix]),
    next.length > 0 ? `${prefix}[!${next.join("")}]*` : `${prefix}?*`,
    ...next.flatMap((letter) =>
      allBut(
        names.filter((name) => name[prefix.length] === letter),
        prefix + letter,
      ),
    ),
  ];
}

function enclave(path: string, node: string, rules: readonly string[]): string[] {
  return [
    `<enclave path="${path}">`,
    "  <profiles>",
    `    <profile ns="/" node="${node}">`,
    ...rules.map((line) => `      ${line}`),
    "    </profile>",
    "  </profiles>",
    "</enclave>",
  ];
}

/** A policy for the robot's domain, under which only the enclave /sint may command what agents command. */
export function sros2Policy({ interfaces, published }: Robot): string {
  const named = (kind: Kind) => interfaces.filter((each) => each.kind === kind).map(({ name }) => name);
  const sint = [
    ...allow("topics", "subscribe", ["/*"]),
    ...allow("topics", "publish", ["/rosout", "/parameter_events", ...published.keys()]),
    ...allow("services", "request", ["/rosapi/*", ...named("services")]),
    ...allow("actions", "call", named("actions")),
  ];
  // An action is made of topics and services, of which only one starts anything.
  const calls = [...named("services"), ...named("actions").map((name) => `${name}/_action/send_goal`)];
  const robot = [
    ...allow("topics", "subscribe", ["/*"]),
    ...allow("topics", "publish", allBut([...published.keys()])),
    ...allow("services", "reply", ["/*"]),
    ...allow("services", "request", allBut(calls)),
  ];
  const enclaves = [...enclave("/sint", "sint", sint), ...enclave("/robot", "robot", robot)];
  const lines = [
    '<policy version="0.2.0">',
    "  <enclaves>",
    ...enclaves.map((line) => `    ${line}`),
    "  </enclaves>",
    "</policy>",
  ];
  return `<?xml version="1.0" encoding="UTF-8"?>\n${lines.join("\n")}\n`;
}
