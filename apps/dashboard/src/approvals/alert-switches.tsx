import { type ReactNode, useState } from "react";
import { chime, isMuffled } from "../frame/alerts.js";
import { notify, sound } from "../frame/preferences.js";
import { useSignal } from "../live/signal.js";
import { Tag } from "../parts/status.js";

export function AlertSwitches(): ReactNode {
  const [sounds, notifies, muffled] = [useSignal(sound) === "on", useSignal(notify) === "on", useSignal(isMuffled)];
  const [isBlocked, setBlocked] = useState(false);

  async function switchNotices(isWanted: boolean): Promise<void> {
    const isOn = isWanted && (await window.Notification?.requestPermission()) === "granted";
    setBlocked(isWanted && !isOn);
    notify.set(isOn ? "on" : "off");
  }

  return (
    <div className="row">
      <label className="inline">
        <input
          type="checkbox"
          checked={sounds}
          onChange={({ target }) => {
            sound.set(target.checked ? "on" : "off");
            chime("approval");
          }}
        />
        Sound
      </label>
      <label className="inline">
        <input type="checkbox" checked={notifies} onChange={({ target }) => switchNotices(target.checked)} />
        Notify
      </label>
      <span className="quiet small">{sounds && muffled && "Silent until you touch the page"}</span>
      {isBlocked && <Tag tone="warn">The browser blocks notifications</Tag>}
    </div>
  );
}
