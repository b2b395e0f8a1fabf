import type { SimulatedArm } from "@sint/simulators";
import type { Access } from "./site.js";
import { type Stage, until } from "./stage.js";

export async function showArm(stage: Stage, arm: SimulatedArm, { tokenId }: Access): Promise<void> {
  stage.step("An arm's trajectory is judged from where its joints are, and a measured force stops it.");
  const [agent, operator] = [stage.site.as("agent"), stage.site.as("operator-1")];
  const send = (name: string, params: object) =>
    agent.execute({ tokenId, resource: `ros2://arm/${name}`, action: "send_goal", params });
  const fromRad = arm.positions[0] as number;
  const turn = (seconds: number) => {
    const time_from_start = { sec: Math.floor(seconds), nanosec: Math.round((seconds % 1) * 1e9) };
    const trajectory = { joint_names: ["joint1"], points: [{ positions: [fromRad + 1], time_from_start }] };
    return send("arm_controller/follow_joint_trajectory", { trajectory });
  };
  stage.say(`The agent asks for 1 rad in 10 ms, and hears "${(await turn(0.01)).denial?.reason}".`);
  const grip = await send("gripper_controller/gripper_cmd", { command: { position: 0.02, max_effort: 80 } });
  stage.say(`It asks for a grip of 80 N, and hears "${grip.denial?.reason}". It asks for 1 rad in 2 s.`);
  const { escalation } = await turn(2);
  if (!escalation || !(await stage.vote({ id: escalation.approvalId }))) return;
  await turn(2);
  await until("the arm to turn", () => (arm.positions[0] as number) > fromRad + 0.3);
  arm.forceNewtons = 60;
  await until("the arm to stop", () => Math.abs(arm.velocities[0] as number) < 0.01);
  arm.forceNewtons = 0;
  const { stop } = await until("the stop to be confirmed", async () => {
    const view = await operator.assets.get("arm");
    return view.stop?.status === "confirmed" ? view : undefined;
  });
  const turnedRad = ((arm.positions[0] as number) - fromRad).toFixed(2);
  stage.say(
    `The arm meets 60 N on its way. Its goal is cancelled after ${turnedRad} rad: ${stop?.cause}, ${stop?.status}.`,
  );
}
