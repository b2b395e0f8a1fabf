const ACCELERATION_MPS2 = 2;
const TURN_ACCELERATION_RADPS2 = 6;

/** A holonomic base with inertia. It follows its last command for ever, and knows no limit or fence. */
export class RoverBody {
  x = 2;
  y = 2;
  headingRad = 0;
  /** In its own frame. */
  readonly velocity = { x: 0, y: 0, yaw: 0 };
  command = { x: 0, y: 0, yaw: 0 };

  get speedMps(): number {
    return Math.hypot(this.velocity.x, this.velocity.y);
  }

  step(seconds: number): void {
    const { velocity, command } = this;
    const gap = Math.hypot(command.x - velocity.x, command.y - velocity.y);
    const part = gap === 0 ? 0 : Math.min(1, (ACCELERATION_MPS2 * seconds) / gap);
    velocity.x += (command.x - velocity.x) * part;
    velocity.y += (command.y - velocity.y) * part;
    const turn = TURN_ACCELERATION_RADPS2 * seconds;
    velocity.yaw += Math.max(-turn, Math.min(turn, command.yaw - velocity.yaw));

    const [cos, sin] = [Math.cos(this.headingRad), Math.sin(this.headingRad)];
    this.x += (velocity.x * cos - velocity.y * sin) * seconds;
    this.y += (velocity.x * sin + velocity.y * cos) * seconds;
    this.headingRad += velocity.yaw * seconds;
  }
}
