import { join } from "node:path";
import type { SimulatedMixer, SimulatedValve } from "@sint/simulators";
import { verify } from "../commands/ledger.js";
import { writeWhole } from "../write-file.js";
import { showArm } from "./arm-tour.js";
import { showDrone } from "./drone-tour.js";
import { MIXER_SPEED } from "./machines.js";
import { RoverTour } from "./rover-tour.js";
import type { Access } from "./site.js";
import { type Stage, until } from "./stage.js";

/** Shows each guarantee in turn. Every figure that it prints is read from a simulated machine or from the gateway. */
export async function runTour(stage: Stage): Promise<void> {
  const { simulators, manifest } = stage.site;
  const { rover, arm, valve, drone, mixer } = manifest.assets;
  if (rover && simulators.rover) await new RoverTour(stage, simulators.rover, rover).run();
  if (arm && simulators.arm) await showArm(stage, simulators.arm, arm);
  if (valve && simulators.valve) await showValve(stage, simulators.valve, valve);
  if (mixer && simulators.mixer) await showMixer(stage, simulators.mixer, mixer);
  if (drone && simulators.drone) await showDrone(stage, simulators.drone, drone);
  await showLedger(stage);
}

async function showValve(stage: Stage, valve: SimulatedValve, { tokenId }: Access): Promise<void> {
  stage.step("A valve behind an MQTT broker takes setpoints within the token's range, each with its approval.");
  const open = (openPercent: number) =>
    stage.site
      .as("agent")
      .execute({ tokenId, resource: "mqtt://valve/plant/valve-1/set", action: "publish", params: { openPercent } });
  stage.say(`The agent asks for 100%, and hears "${(await open(100)).denial?.reason}". It asks for 40%.`);
  const { escalation } = await open(40);
  if (!escalation || !(await stage.vote({ id: escalation.approvalId }))) return;
  await open(40);
  await until("the valve to open", () => valve.openPercent === 40);
  stage.say(`The agent asks again, and the valve goes to ${valve.openPercent}%. A setpoint stays, until an e-stop.`);
}

async function showMixer(stage: Stage, mixer: SimulatedMixer, { tokenId }: Access): Promise<void> {
  stage.step("A mixer's PLC takes writes over OPC UA, and its safe command is confirmed by reading back.");
  const [agent, operator] = [stage.site.as("agent"), stage.site.as("operator-1")];
  const turn = (value: number) => agent.execute({ tokenId, resource: MIXER_SPEED, action: "write", params: { value } });
  stage.say(`The agent asks for 1500 rpm, and hears "${(await turn(1500)).denial?.reason}". It asks for 600.`);
  const { escalation } = await turn(600);
  if (!escalation || !(await stage.vote({ id: escalation.approvalId }))) return;
  await turn(600);
  await until("the mixer to run", () => mixer.actualRpm === 600);
  const { latch } = await operator.estop.raise("mixer");
  await until("the mixer to stop", async () => (await operator.assets.get("mixer")).stop?.status === "confirmed");
  stage.say(`The mixer runs at 600 rpm until an e-stop, after which its PLC reads back ${mixer.speedRpm} rpm.`);
  await operator.estop.reset(latch);
}

async function showLedger(stage: Stage): Promise<void> {
  stage.step("All of it is in the ledger, which verifies offline.");
  const { dir, as } = stage.site;
  const { ledger } = as("operator-1");
  const [file, checkpoint] = [join(dir, "ledger.jsonl"), join(dir, "checkpoint.txt")];
  await writeWhole(checkpoint, "checkpoint", (await ledger.checkpoint()).checkpoint);
  await writeWhole(file, "export", await ledger.export());
  stage.say(`${(await verify(file, { checkpoint, publicKey: join(dir, "keys/gateway.pub") })).text}.`);
}
