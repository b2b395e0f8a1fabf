import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { configJsonSchema } from "@sint/gateway-server";
import { Halt, type Options, type Report } from "../report.js";
import { writeKeyPair } from "./keys.js";

const KEYS = ["gateway", "root", "operator-1", "operator-2"];

const CONFIG = `# yaml-language-server: $schema=sint.schema.json
version: 1
store: data/sint.db
gatewayKey: keys/gateway.key # signs the ledger's checkpoints
listen:
  host: 127.0.0.1 # any other address needs tls: { cert: FILE, key: FILE }
  port: 3100

scopes:
  site:
    # The gateway needs only these public keys. Move each private key to where its owner works.
    issuers: [keys/root.pub] # sign tokens
    operators: [keys/operator-1.pub, keys/operator-2.pub] # approve commands, and reset the e-stop
    quorum: 2 # operators for a T3 command
    # names: { picker: agent.pub } # what the dashboard calls a key; it grants nothing

    # Speed limits and fences belong in tokens, not here. To add a robot, uncomment and edit:
    # assets:
    #   rover:
    #     bridge: ros2
    #     device: ws://127.0.0.1:9090 # the robot's rosbridge
    #     topics: { /cmd_vel: geometry_msgs/msg/Twist } # or TwistStamped
    #     odometry: /odom
    #     radiusM: 0.3 # of a circle around the whole robot
    #     brakingMps2: 1 # on its worst floor, with its heaviest load
    #     failsafe: { kind: commandTimeout, timeoutMs: 500 } # what it does without SINT, or none

    # For MQTT devices, name their broker, and give agents SINT's port in place of its own. See docs/mqtt.md in the package.
    # brokers: { plant: { url: "mqtt://127.0.0.1:1883", username: sint, password: { env: BROKER_PASSWORD }, port: 1884 } }

    # For a drone, an asset has bridge: mavlink. See docs/mavlink.md.
    # For a PLC it has bridge: opcua and a device, and sint draft writes the rest. See docs/opcua.md.
`;

export function init({ config = "sint.yaml" }: Options): Report {
  if (existsSync(config)) throw new Halt("INVALID", `${config} exists already, and was left as it is`);
  const near = (file: string) => join(dirname(config), file);
  mkdirSync(near("keys"), { recursive: true, mode: 0o700 });
  const made = KEYS.map((name) => near(`keys/${name}`)).filter(
    (name) => !existsSync(`${name}.key`) && !existsSync(`${name}.pub`),
  );
  for (const name of made) writeKeyPair(name);
  writeFileSync(near("sint.schema.json"), JSON.stringify(configJsonSchema(), null, 2));
  writeFileSync(config, CONFIG, { flag: "wx" });
  const files = [config, near("sint.schema.json"), ...made.flatMap((name) => [`${name}.key`, `${name}.pub`])];
  return {
    json: { files },
    text: `Wrote ${files.join(", ")}\nNext: add an asset to ${config}, then run sint doctor and sint serve`,
  };
}
