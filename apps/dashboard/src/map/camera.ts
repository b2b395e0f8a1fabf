import { type Point, type Projection, placesOf, projectionOf, type Scene } from "./scene.js";

const MARGIN = 0.84;
/** While it follows the scene, it holds still until something leaves the view or takes less than this of it. */
const LOOSEST = 0.5;
const [FINEST, COARSEST] = [2000, 1e-6];

/** Where a map looks. It follows its scene until a person moves it. */
export class Camera {
  width = 1;
  height = 1;
  pixelsAMetre = 1;
  isFollowing = true;
  #centre: Point = [0, 0];
  #project: Projection | undefined;

  toPixels(x: number, y: number): Point {
    const [eastM, northM] = this.#project?.(x, y) ?? [0, 0];
    return [
      this.width / 2 + (eastM - this.#centre[0]) * this.pixelsAMetre,
      this.height / 2 - (northM - this.#centre[1]) * this.pixelsAMetre,
    ];
  }

  /** The pixel of the projection's origin. */
  get origin(): Point {
    return [
      this.width / 2 - this.#centre[0] * this.pixelsAMetre,
      this.height / 2 + this.#centre[1] * this.pixelsAMetre,
    ];
  }

  follow(scene: Scene, isForced: boolean): void {
    if (!this.isFollowing) return;
    let [west, south, east, north] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const [x, y, roomM] of placesOf(scene)) {
      this.#project ??= projectionOf(scene.frame, [x, y]);
      const [eastM, northM] = this.#project(x, y);
      [west, east] = [Math.min(west, eastM - roomM), Math.max(east, eastM + roomM)];
      [south, north] = [Math.min(south, northM - roomM), Math.max(north, northM + roomM)];
    }
    if (west > east) return;
    const [centreX, centreY] = this.#centre;
    const taken = Math.max(
      (2 * Math.max(east - centreX, centreX - west) * this.pixelsAMetre) / this.width,
      (2 * Math.max(north - centreY, centreY - south) * this.pixelsAMetre) / this.height,
    );
    if (!isForced && taken <= 1 && taken >= LOOSEST) return;
    this.#centre = [(west + east) / 2, (south + north) / 2];
    this.pixelsAMetre = Math.min(FINEST, MARGIN * Math.min(this.width / (east - west), this.height / (north - south)));
  }

  pan(rightPx: number, downPx: number): void {
    this.isFollowing = false;
    this.#centre = [this.#centre[0] - rightPx / this.pixelsAMetre, this.#centre[1] + downPx / this.pixelsAMetre];
  }

  /** The place under `about` stays there. */
  zoom(factor: number, [x, y]: Point = [this.width / 2, this.height / 2]): void {
    this.pan(this.width / 2 - x, this.height / 2 - y);
    this.pixelsAMetre = Math.min(FINEST, Math.max(COARSEST, this.pixelsAMetre * factor));
    this.pan(x - this.width / 2, y - this.height / 2);
  }
}
