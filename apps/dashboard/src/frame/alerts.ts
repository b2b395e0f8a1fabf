import { headline } from "../approvals/wording.js";
import type { Session } from "../live/session.js";
import { Signal } from "../live/signal.js";
import { namesFrom } from "../words/names.js";
import { notify, sound } from "./preferences.js";
import { hrefOf } from "./route.js";

const REMIND_MS = 20_000;
/** However fast an agent asks. */
const QUIET_MS = 2000;
const TUNES_HZ = { approval: [660, 880], lost: [440, 330, 220] };
const NOTE_S = 0.18;

const audio = new AudioContext();
/** A browser plays nothing until the page has been touched. */
export const isMuffled = new Signal(audio.state !== "running");
audio.onstatechange = () => isMuffled.set(audio.state !== "running");
for (const touch of ["pointerup", "keydown"]) addEventListener(touch, () => void audio.resume());

export function chime(tune: keyof typeof TUNES_HZ): void {
  if (sound.get() === "off" || audio.state !== "running") return;
  for (const [index, frequency] of TUNES_HZ[tune].entries()) {
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    const startS = audio.currentTime + index * NOTE_S;
    volume.gain.setValueAtTime(0.25, startS).exponentialRampToValueAtTime(0.001, startS + 2 * NOTE_S);
    tone.connect(volume).connect(audio.destination);
    tone.start(startS);
    tone.stop(startS + 2 * NOTE_S);
  }
}

function announce(title: string, body: string, href: string): void {
  if (notify.get() === "off" || document.hasFocus()) return;
  // Apart from the feed that brought it, since some browsers throw.
  queueMicrotask(() => {
    new Notification(title, { body, tag: title }).onclick = () => {
      location.hash = href;
      focus();
    };
  });
}

/** Calls an operator who is not looking: by the tab's title, a sound and a notification. Returns what ends that. */
export function raiseAlerts({ approvals, names, me }: Session): () => void {
  let [seen, wasLost, calledAtMs] = [new Set<string>(), false, -Infinity];
  return approvals.subscribe(() => {
    const { data: { waiting = 0, briefs = [] } = {}, failure } = approvals.get();
    const isLost = failure !== undefined;
    document.title = `${isLost ? "NO CONNECTION · " : waiting > 0 ? `(${waiting}) ` : ""}SINT ${me.scope}`;
    if (isLost && !wasLost) {
      chime("lost");
      announce(`SINT ${me.scope}: no connection`, "The dashboard cannot reach the gateway", location.hash);
    }
    wasLost = isLost;

    const open = isLost ? [] : briefs.filter(({ votes }) => !votes.includes(me.id));
    const [fresh, sinceMs] = [open.find(({ id }) => !seen.has(id)), performance.now() - calledAtMs];
    if (sinceMs < (fresh ? QUIET_MS : REMIND_MS) || open.length === 0) return;
    [seen, calledAtMs] = [new Set(open.map(({ id }) => id)), performance.now()];
    chime("approval");
    if (fresh)
      announce(
        `SINT ${me.scope}: an approval waits`,
        headline(fresh, namesFrom(names.get().data)),
        hrefOf("approvals", fresh.id),
      );
  });
}
