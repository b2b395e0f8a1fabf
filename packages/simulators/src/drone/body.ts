/** North, east and up, in metres from home. */
export type Vector = readonly [north: number, east: number, up: number];

export const REST: Vector = [0, 0, 0];
const ACCELERATION_MPS2 = 5;
/** It plans to brake more gently than it can. */
const APPROACH_MPS2 = 3;

/** A point that accelerates toward the velocity that it is asked for, above flat ground. */
export class DroneBody {
  position: Vector = REST;
  velocity: Vector = REST;
  /** Clockwise from north. */
  yawRad = 0;

  get speedMps(): number {
    return Math.hypot(...this.velocity);
  }

  get isOnGround(): boolean {
    return this.position[2] <= 0;
  }

  distanceTo([north, east, up]: Vector): number {
    return Math.hypot(north - this.position[0], east - this.position[1], up - this.position[2]);
  }

  /** Level and vertical speed have a limit each, as in the firmware. */
  toward(target: Vector, levelMps: number, upMps: number, downMps: number): Vector {
    const [north, east, up] = target.map((each, axis) => each - (this.position[axis] as number)) as unknown as Vector;
    const paced = (gapM: number, mostMps: number) => Math.min(mostMps, Math.sqrt(2 * APPROACH_MPS2 * gapM), 3 * gapM);
    const levelM = Math.hypot(north, east);
    const part = levelM > 0 ? paced(levelM, levelMps) / levelM : 0;
    return [north * part, east * part, Math.sign(up) * paced(Math.abs(up), up > 0 ? upMps : downMps)];
  }

  step(wanted: Vector, seconds: number): void {
    const change = wanted.map((each, axis) => each - (this.velocity[axis] as number));
    const part = Math.min(1, (ACCELERATION_MPS2 * seconds) / Math.hypot(...change));
    const [north, east, up] = this.velocity.map(
      (each, axis) => each + part * (change[axis] as number),
    ) as unknown as Vector;
    const height = Math.max(0, this.position[2] + up * seconds);
    this.velocity = [north, east, height > 0 ? up : Math.max(0, up)];
    this.position = [this.position[0] + north * seconds, this.position[1] + east * seconds, height];
  }
}
