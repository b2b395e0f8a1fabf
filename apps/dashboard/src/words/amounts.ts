// Numbers are written one way in every locale, since 1,200 and 1.200 must never be mistaken for each other.

/** A measurement, to three digits. */
export function figure(value: number): string {
  return String(Math.abs(value) >= 100 ? Math.round(value) : Number(Number(value.toPrecision(3)).toFixed(4)));
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, "\u202f")} ${count === 1 ? one : many}`;
}

/** Exactly, since it may be a term that is signed. */
export function duration(durationMs: number): string {
  if (durationMs < 120_000) return `${durationMs / 1000} s`;
  const parts = [
    [Math.floor(durationMs / 86_400_000), "d"],
    [Math.floor(durationMs / 3_600_000) % 24, "h"],
    [Math.floor(durationMs / 60_000) % 60, "min"],
    [(durationMs % 60_000) / 1000, "s"],
  ];
  return parts.flatMap((part) => (part[0] ? [part.join(" ")] : [])).join(" ");
}

/** Rounded down, and more coarsely the longer it is. */
export function roughly(durationMs: number): string {
  const stepMs = durationMs < 600_000 ? 1000 : durationMs < 86_400_000 ? 60_000 : 3_600_000;
  return duration(Math.max(0, Math.floor(durationMs / stepMs) * stepMs));
}

const TIME = { hour: "2-digit", minute: "2-digit", second: "2-digit", hourCycle: "h23" } as const;
const [TODAY, EARLIER] = [TIME, { ...TIME, year: "numeric", month: "short", day: "numeric" } as const].map(
  (parts) => new Intl.DateTimeFormat(undefined, parts),
) as [Intl.DateTimeFormat, Intl.DateTimeFormat];

/** With its date, unless that is today. */
export function clockTime(atMs: number): string {
  return (new Date(atMs).toDateString() === new Date().toDateString() ? TODAY : EARLIER).format(atMs);
}

/** A key's start; a UUID's end, since its start is only its time. */
export function shortId(id: string): string {
  return id.includes("-") ? `…${id.slice(-8)}` : `${id.slice(0, 12)}…`;
}

export function someOf(names: readonly string[], most = 3): string {
  if (names.length > most) return `${names.slice(0, most).join(", ")} and ${names.length - most} more`;
  return names.length > 1 ? `${names.slice(0, -1).join(", ")} and ${names.at(-1)}` : (names[0] ?? "");
}

export function clipped(text: string, most = 120): string {
  return text.length > most ? `${text.slice(0, most)}…` : text;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A number as people type it, with a point or a comma. NaN where it could be read two ways, as 1,200 can. */
export function typedNumber(text: string): number {
  const plain = text.trim().replace("\u2212", "-");
  if (!/^-?(\d+[.,]?\d*|[.,]\d+)$/.test(plain) || /^-?[1-9]\d{0,2},\d{3}$/.test(plain)) return Number.NaN;
  return Number(plain.replace(",", "."));
}
