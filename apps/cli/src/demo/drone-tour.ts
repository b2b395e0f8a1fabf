import type { SimulatedDrone } from "@sint/simulators";
import type { Access } from "./site.js";
import { type Stage, until } from "./stage.js";

const GUIDED = { param1: 1, param2: 4 };

export async function showDrone(stage: Stage, { autopilot }: SimulatedDrone, { tokenId }: Access): Promise<void> {
  stage.step("A drone flies under one lease, and an e-stop brakes it in the air.");
  const [agent, operator, { body }] = [stage.site.as("agent"), stage.site.as("operator-1"), autopilot];
  const send = (name: string, params: object) =>
    agent.execute({ tokenId, resource: `mavlink://drone/MAV_CMD_${name}`, action: "send", params });
  stage.say(
    `The agent asks to take off to 50 m, and hears "${(await send("NAV_TAKEOFF", { param7: 50 })).denial?.reason}".`,
  );
  const { escalation } = await send("DO_SET_MODE", GUIDED);
  if (!escalation || !(await stage.vote({ id: escalation.approvalId }))) return;
  await send("DO_SET_MODE", GUIDED);
  await send("COMPONENT_ARM_DISARM", { param1: 1 });
  await send("NAV_TAKEOFF", { param7: 10 });
  await until("the drone to climb", () => body.position[2] > 1.5);
  stage.say(`The agent arms it, and it climbs toward 10 m at ${body.speedMps.toFixed(1)} m/s.`);
  const { latch } = await operator.estop.raise("drone");
  await until("the drone to brake", () => autopilot.doing === "hold" && body.speedMps === 0);
  stage.say(
    `After the e-stop it hovers in BRAKE at ${body.position[2].toFixed(1)} m, ${autopilot.isArmed ? "still armed" : "disarmed"}.`,
  );
  await operator.assets.retreat("drone", "land");
  await until("the drone to land", () => !autopilot.isArmed);
  await operator.estop.reset(latch);
  stage.say("operator-1 signs a landing, which passes under the latch, and then the reset.");
}
