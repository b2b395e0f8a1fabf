import { Signal } from "../live/signal.js";

export type Theme = "system" | "light" | "dark";

function remembered<T extends string>(name: string, usual: T): Signal<T> {
  const signal = new Signal((localStorage.getItem(`sint ${name}`) as T | null) ?? usual);
  signal.subscribe(() => localStorage.setItem(`sint ${name}`, signal.get()));
  return signal;
}

export const theme = remembered<Theme>("theme", "system");
export const sound = remembered<"on" | "off">("sound", "on");
export const notify = remembered<"on" | "off">("notify", "off");

/** The theme in force. The map's canvas has to be told of it. */
export const scheme = new Signal<"light" | "dark">("light");

export function followTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    const chosen = theme.get();
    const inForce = chosen === "system" ? (system.matches ? "dark" : "light") : chosen;
    document.documentElement.dataset.scheme = inForce;
    scheme.set(inForce);
  };
  system.addEventListener("change", apply);
  theme.subscribe(apply);
  apply();
}
