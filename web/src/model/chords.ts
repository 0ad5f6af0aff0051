// A browser's key as the core names it.

const KEYSYMS: Record<string, string> = {
  Enter: "Return",
  Backspace: "BackSpace",
  ArrowLeft: "Left",
  ArrowRight: "Right",
  ArrowUp: "Up",
  ArrowDown: "Down",
  PageUp: "Prior",
  PageDown: "Next",
  " ": "space",
};
const SAME_NAME = /^(Tab|Escape|Delete|Insert|Home|End|F\d+|[a-z0-9])$/;

export type Stroke = Pick<KeyboardEvent, "key" | "ctrlKey" | "altKey" | "shiftKey">;

/** Undefined for a key that types, and for a modifier alone. Windows sends AltGr as Ctrl+Alt. */
export function chordOf({ key, ctrlKey, altKey, shiftKey }: Stroke): string | undefined {
  const isCharacter = [...key].length === 1;
  if (isCharacter && ctrlKey === altKey) return undefined;
  const plain = isCharacter ? key.toLowerCase() : key;
  const name = SAME_NAME.test(plain) ? plain : KEYSYMS[plain];
  return (
    name &&
    [ctrlKey && "ctrl", altKey && "alt", shiftKey && "shift", name].filter(Boolean).join("+")
  );
}
