/** Agents' words reach an operator's screen, and must not be able to move its cursor or reorder its text. */
export function inert(text: string): string {
  return text.replace(
    /[^\P{Cc}\n]|\p{Bidi_Control}/gu,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
