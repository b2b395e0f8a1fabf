import type { Area, FenceSpec } from "@sint/core";
import { BODY_FRAME } from "@sint/core/portable";
import { figure } from "../words/amounts.js";
import type { Camera } from "./camera.js";
import type { Marker, Point, Scene } from "./scene.js";

const MAX_LABELS = 30;
const CROWD = 150;
const ARROW_PX = 56;
const HATCH_PX = 9;
const TURN = 2 * Math.PI;

/** Draws one scene. Everything that has a colour has a shape or a dash of its own too. */
export class Painter {
  readonly #style: CSSStyleDeclaration;
  readonly #colours = new Map<string, string>();

  constructor(
    private readonly pen: CanvasRenderingContext2D,
    private readonly camera: Camera,
    private readonly scene: Scene,
  ) {
    this.#style = getComputedStyle(pen.canvas);
  }

  paint(): void {
    const { pen, camera, scene } = this;
    pen.font = `12px ${this.#style.fontFamily}`;
    pen.lineJoin = "round";
    const chosen = scene.markers.find(({ name }) => name === scene.chosen);
    const reachPx = (scene.asked?.reachM ?? 0) * camera.pixelsAMetre;
    const reach =
      chosen && reachPx > 0 ? circle(camera.toPixels(chosen.position.x, chosen.position.y), reachPx) : undefined;
    for (const fence of scene.fences) this.#fence(fence, reach);
    if (reach && scene.fences.length === 0) this.#shade(reach);
    const stepM = this.#grid();
    const shown = scene.markers.filter(({ position }) => {
      const [x, y] = camera.toPixels(position.x, position.y);
      return x > -20 && y > -20 && x < camera.width + 20 && y < camera.height + 20;
    });
    this.#trails(shown.length > CROWD ? shown.filter((each) => each === chosen) : shown);
    this.#asked(chosen);
    for (const marker of shown) if (marker !== chosen) this.#marker(marker, shown.length > CROWD ? 0.55 : 1);
    if (chosen && shown.length > CROWD)
      this.#fill(circle(camera.toPixels(chosen.position.x, chosen.position.y), 15), "panel");
    if (chosen) this.#marker(chosen, 1);
    for (const marker of shown) if (marker === chosen || shown.length <= MAX_LABELS) this.#label(marker);
    this.#scale(stepM);
  }

  #colour(name: string): string {
    const colour = this.#colours.get(name) ?? this.#style.getPropertyValue(`--${name}`);
    this.#colours.set(name, colour);
    return colour;
  }

  #stroke(path: Path2D, colour: string, widthPx: number, dash: number[] = []): void {
    const { pen } = this;
    [pen.strokeStyle, pen.lineWidth] = [this.#colour(colour), widthPx];
    pen.setLineDash(dash);
    pen.stroke(path);
  }

  #fill(path: Path2D, colour: string): void {
    this.pen.fillStyle = this.#colour(colour);
    this.pen.fill(path, "evenodd");
  }

  #outline(area: Area): Path2D {
    if ("circle" in area)
      return circle(this.camera.toPixels(...area.circle.center), area.circle.radiusM * this.camera.pixelsAMetre);
    const path = new Path2D();
    for (const ring of [area.polygon, ...(area.holes ?? [])]) {
      const part = line(ring.map(([x, y]) => this.camera.toPixels(x, y)));
      part.closePath();
      path.addPath(part);
    }
    return path;
  }

  /** As far as the machine could get is shaded inside each area, and what is kept out then covers it. */
  #fence({ include, exclude = [] }: FenceSpec, reach: Path2D | undefined): void {
    const { pen } = this;
    const inside = include.map((area) => this.#outline(area));
    for (const path of inside) this.#fill(path, "map-inside");
    for (const path of inside) {
      if (!reach) break;
      pen.save();
      pen.clip(path, "evenodd");
      this.#shade(reach);
      pen.restore();
    }
    for (const path of inside) this.#stroke(path, "map-fence", 2);
    const hatching = exclude.length > 0 ? this.#hatching() : "";
    for (const path of exclude.map((area) => this.#outline(area))) {
      pen.fillStyle = hatching;
      pen.fill(path, "evenodd");
      this.#stroke(path, "map-fence", 2);
    }
  }

  #hatching(): CanvasPattern {
    const tile = new OffscreenCanvas(HATCH_PX, HATCH_PX).getContext("2d") as OffscreenCanvasRenderingContext2D;
    [tile.fillStyle, tile.strokeStyle] = [this.#colour("map-ground"), this.#colour("map-fence")];
    tile.fillRect(0, 0, HATCH_PX, HATCH_PX);
    tile.stroke(new Path2D(`M0 ${HATCH_PX} ${HATCH_PX} 0`));
    return this.pen.createPattern(tile.canvas, "repeat") as CanvasPattern;
  }

  /** Returns its step. */
  #grid(): number {
    const { width, height, pixelsAMetre, origin } = this.camera;
    const tens = 10 ** Math.floor(Math.log10(50 / pixelsAMetre));
    const stepM = tens * ([1, 2, 5].find((times) => times * tens * pixelsAMetre >= 50) ?? 10);
    const [stepPx, grid] = [stepM * pixelsAMetre, new Path2D()];
    for (let x = origin[0] % stepPx; x < width; x += stepPx) grid.rect(x, 0, 1, height);
    for (let y = origin[1] % stepPx; y < height; y += stepPx) grid.rect(0, y, width, 1);
    this.#fill(grid, "map-grid");
    return stepM;
  }

  #scale(stepM: number): void {
    const [y, end] = [this.camera.height - 12, 12 + stepM * this.camera.pixelsAMetre];
    this.#stroke(
      line([
        [12, y - 5],
        [12, y],
        [end, y],
        [end, y - 5],
      ]),
      "text",
      1.5,
    );
    this.#text(stepM < 1000 ? `${figure(stepM)} m` : `${figure(stepM / 1000)} km`, [18, y - 6]);
  }

  #trails(markers: readonly Marker[]): void {
    const path = new Path2D();
    for (const { trail } of markers) {
      for (const [index, place] of trail.entries())
        if (place) path[trail[index - 1] ? "lineTo" : "moveTo"](...this.camera.toPixels(place.x, place.y));
    }
    this.#stroke(path, "map-trail", 2);
  }

  #asked(chosen: Marker | undefined): void {
    const { camera, scene } = this;
    const { path, velocity } = scene.asked ?? {};
    const from = chosen && camera.toPixels(chosen.position.x, chosen.position.y);
    if (path) {
      const stops = path.points.map(([x = 0, y = 0]) => camera.toPixels(x, y));
      this.#stroke(line([...(from ? [from] : []), ...stops]), "asked", 3, path.isPlanned ? [8, 6] : []);
      if (stops.length <= CROWD) for (const stop of stops) this.#fill(circle(stop, 4), "asked");
      const last = stops.at(-1);
      if (last) this.#stroke(circle(last, 9), "asked", 2);
    }
    const turnRad =
      velocity?.frame === BODY_FRAME ? chosen?.position.headingRad : velocity?.frame === scene.frame ? 0 : undefined;
    if (!from || !velocity || turnRad === undefined || (velocity.x === 0 && velocity.y === 0)) return;
    const at = turned(from, turnRad + Math.atan2(velocity.y, velocity.x));
    this.#stroke(line([from, at(ARROW_PX - 8, 0)]), "asked", 3);
    this.#fill(line([at(ARROW_PX, 0), at(ARROW_PX - 13, 7), at(ARROW_PX - 13, -7)]), "asked");
  }

  #shade(reach: Path2D): void {
    this.#fill(reach, "map-reach");
    this.#stroke(reach, "asked", 1.5, [2, 4]);
  }

  #marker({ name, position, radiusM, look }: Marker, size: number): void {
    const centre = this.camera.toPixels(position.x, position.y);
    const [radiusPx, isChosen] = [radiusM * this.camera.pixelsAMetre, name === this.scene.chosen];
    if (radiusPx > 12 || isChosen) this.#stroke(circle(centre, Math.max(radiusPx, 15)), "quiet", isChosen ? 2 : 1);
    const at = turned(centre, look === "latched" ? 0 : (position.headingRad ?? 0), size);
    const corners = look === "latched" ? SQUARE : ARROWHEAD;
    const isRound = look === "silent" || (look !== "latched" && position.headingRad === undefined);
    const shape = isRound ? circle(centre, 7 * size) : line(corners.map(([x, y]) => at(x, y)));
    shape.closePath();
    this.#fill(shape, { moving: "active", latched: "bad", idle: "panel", silent: "panel" }[look]);
    if (look === "idle") this.#stroke(shape, "text", 1.5 * size);
    if (look === "silent") this.#stroke(shape, "warn", 2, [3, 2]);
  }

  #label({ name, position, radiusM, look }: Marker): void {
    const [x, y] = this.camera.toPixels(position.x, position.y);
    const text = look === "silent" ? `${name}, last seen here` : name;
    const belowPx = Math.min(60, Math.max(radiusM * this.camera.pixelsAMetre, 15)) + 14;
    this.#text(text, [x - this.pen.measureText(text).width / 2, y + belowPx]);
  }

  #text(text: string, [x, y]: Point): void {
    const { pen } = this;
    [pen.strokeStyle, pen.fillStyle, pen.lineWidth] = [this.#colour("panel"), this.#colour("text"), 3];
    pen.setLineDash([]);
    pen.strokeText(text, x, y);
    pen.fillText(text, x, y);
  }
}

// biome-ignore format: a shape to a line
const ARROWHEAD: readonly Point[] = [[10, 0], [-7, 7], [-3, 0], [-7, -7]];
// biome-ignore format: a shape to a line
const SQUARE: readonly Point[] = [[6, 6], [-6, 6], [-6, -6], [6, -6]];

/** Without the points that lie within a pixel of the one before. A fence may have 50,000. */
function line(points: readonly Point[]): Path2D {
  const path = new Path2D();
  let [lastX, lastY] = [Infinity, Infinity];
  for (const [x, y] of points) {
    if (Math.abs(x - lastX) + Math.abs(y - lastY) < 1) continue;
    path.lineTo(x, y);
    [lastX, lastY] = [x, y];
  }
  return path;
}

function circle([x, y]: Point, radiusPx: number): Path2D {
  const path = new Path2D();
  path.arc(x, y, radiusPx, 0, TURN);
  return path;
}

/** Pixels ahead of a point and to its left, when it faces counter-clockwise from +x. A canvas has y downward. */
function turned([x, y]: Point, angleRad: number, size = 1): (ahead: number, left: number) => Point {
  const [cos, sin] = [size * Math.cos(angleRad), size * Math.sin(angleRad)];
  return (ahead, left) => [x + ahead * cos - left * sin, y - ahead * sin - left * cos];
}
