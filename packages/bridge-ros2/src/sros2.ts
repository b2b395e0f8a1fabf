import type { Kind } from "./names.js";
import type { Robot } from "./robot.js";

/** In SROS2's policy format: the element of each kind, the permission to command it, and that of its other end. */
const SIDES: Readonly<Record<Kind, readonly [element: string, commands: string, serves: string]>> = {
  topics: ["topic", "publish", "subscribe"],
  services: ["service", "request", "reply"],
  actions: ["action", "call", "execute"],
};

/** ROS names hold nothing that XML would have to escape. */
function rule(kind: Kind, permissions: string, names: readonly string[]): string[] {
  const [element] = SIDES[kind];
  if (names.length === 0) return [];
  return [`<${kind} ${permissions}>`, ...names.map((name) => `  <${element}>${name}</${element}>`), `</${kind}>`];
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
  const kinds = Object.keys(SIDES) as Kind[];
  const commanded = (kind: Kind) =>
    kind === "topics" ? [...published.keys()] : interfaces.filter((each) => each.kind === kind).map(({ name }) => name);
  const sint = [
    ...rule("topics", 'subscribe="ALLOW"', ["/*"]),
    ...rule("topics", 'publish="ALLOW"', ["/rosout", "/parameter_events"]),
    ...rule("services", 'request="ALLOW"', ["/rosapi/*"]),
    ...kinds.flatMap((kind) => rule(kind, `${SIDES[kind][1]}="ALLOW"`, commanded(kind))),
  ];
  const robot = kinds.flatMap((kind) => {
    const [, commands, serves] = SIDES[kind];
    return [
      ...rule(kind, `${commands}="DENY"`, commanded(kind)),
      ...rule(kind, `${commands}="ALLOW" ${serves}="ALLOW"`, ["/*"]),
    ];
  });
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
