import { inert } from "@sint/core/portable";
import { type KeyboardEvent, type PointerEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { scheme } from "../frame/preferences.js";
import { useSignal } from "../live/signal.js";
import { Camera } from "./camera.js";
import { Painter } from "./painter.js";
import type { Point, Scene } from "./scene.js";

const PICK_PX = 18;
const DRAG_PX = 4;
const STEP = 1.5;
const ARROWS: Readonly<Record<string, Point>> = {
  ArrowLeft: [60, 0],
  ArrowRight: [-60, 0],
  ArrowUp: [0, 60],
  ArrowDown: [0, -60],
};

interface Props {
  readonly scene: Scene;
  /** The same in words. */
  readonly label: string;
  onPick?(name: string): void;
}

/** Its camera is for one frame, so give it the frame as its key. */
export function SiteMap({ scene, label, onPick }: Props): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [camera] = useState(() => new Camera());
  const [, setChanges] = useState(0);
  const drag = useRef<{ at: Point; hasMoved: boolean }>(undefined);
  const fitted = useRef("");
  useSignal(scheme);

  function change(move: () => void): void {
    move();
    setChanges((count) => count + 1);
  }

  useEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const resized = new ResizeObserver(() => setChanges((count) => count + 1));
    const wheeled = (event: WheelEvent) => {
      // A plain turn of the wheel is the page's, until the map has been pressed.
      if (!event.ctrlKey && document.activeElement !== element) return;
      event.preventDefault();
      camera.zoom(STEP ** (-Math.sign(event.deltaY) / 2), [event.offsetX, event.offsetY]);
      setChanges((count) => count + 1);
    };
    resized.observe(element);
    element.addEventListener("wheel", wheeled, { passive: false });
    return () => {
      resized.disconnect();
      element.removeEventListener("wheel", wheeled);
    };
  }, [camera]);

  useEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const { clientWidth: width, clientHeight: height } = element;
    if (width * height === 0) return;
    Object.assign(element, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    Object.assign(camera, { width, height });
    const fit = `${width} ${height} ${scene.fences.length} ${camera.isFollowing}`;
    camera.follow(scene, fit !== fitted.current);
    fitted.current = fit;
    const pen = element.getContext("2d") as CanvasRenderingContext2D;
    pen.scale(devicePixelRatio, devicePixelRatio);
    new Painter(pen, camera, scene).paint();
  });

  function moved({ clientX, clientY }: PointerEvent): void {
    if (!drag.current) return;
    const [right, down] = [clientX - drag.current.at[0], clientY - drag.current.at[1]];
    if (!drag.current.hasMoved && Math.hypot(right, down) < DRAG_PX) return;
    drag.current = { at: [clientX, clientY], hasMoved: true };
    change(() => camera.pan(right, down));
  }

  function released({ nativeEvent: { offsetX, offsetY } }: PointerEvent): void {
    const isPress = drag.current?.hasMoved === false;
    drag.current = undefined;
    let nearest = { name: "", distancePx: PICK_PX };
    for (const { name, position } of isPress ? scene.markers : []) {
      const [x, y] = camera.toPixels(position.x, position.y);
      const distancePx = Math.hypot(x - offsetX, y - offsetY);
      if (distancePx < nearest.distancePx) nearest = { name, distancePx };
    }
    if (nearest.name) onPick?.(nearest.name);
  }

  function keyed(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    change(() => camera.pan(...arrow));
  }

  return (
    <figure className="map">
      <div className="view">
        <canvas
          ref={canvas}
          role="img"
          aria-label={label}
          tabIndex={0}
          onPointerDown={({ currentTarget, pointerId, clientX, clientY }) => {
            currentTarget.setPointerCapture(pointerId);
            drag.current = { at: [clientX, clientY], hasMoved: false };
          }}
          onPointerMove={moved}
          onPointerUp={released}
          onPointerCancel={() => {
            drag.current = undefined;
          }}
          onKeyDown={keyed}
        />
        <div className="zoom">
          <button type="button" aria-label="Zoom in" onClick={() => change(() => camera.zoom(STEP))}>
            +
          </button>
          <button type="button" aria-label="Zoom out" onClick={() => change(() => camera.zoom(1 / STEP))}>
            −
          </button>
          <button type="button" onClick={() => change(() => Object.assign(camera, { isFollowing: true }))}>
            Fit
          </button>
        </div>
      </div>
      <Legend scene={scene} />
    </figure>
  );
}

function Legend({ scene: { frame, fences, markers, asked } }: { scene: Scene }): ReactNode {
  const looks = new Set(markers.map(({ look }) => look));
  const entries = [
    ["fence", fences.length > 0 && "Fence"],
    ["excluded", fences.some(({ exclude }) => exclude?.length) && "Kept out"],
    ["reach", asked?.reachM && markers.length > 0 && "Where it could go"],
    ["way", asked?.path && (asked.path.isPlanned ? "Goal; it plans its own way" : "Path asked for")],
    ["way", asked?.velocity && !asked.path && "Direction asked for"],
    ["moving", looks.has("moving") && "Moving or commanded"],
    ["idle", looks.has("idle") && "Idle"],
    ["latched", looks.has("latched") && "E-stop"],
    ["silent", looks.has("silent") && "Position stale"],
  ] as const;
  return (
    <figcaption>
      {entries.map(([kind, words]) =>
        words ? (
          <span key={words} className={`key ${kind}`}>
            {words}
          </span>
        ) : null,
      )}
      <span className="frame">{frame === "wgs84" ? "North is up" : `Frame ${inert(frame)}: x to the right, y up`}</span>
    </figcaption>
  );
}
