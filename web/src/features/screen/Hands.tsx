import {
  useEffect,
  useRef,
  useState,
  type KeyboardEvent,
  type PointerEvent,
  type ReactElement,
} from "react";
import * as api from "../../api";
import { chordOf } from "../../model/chords";
import { t } from "../../model/language";
import type { Size } from "../../model/workflow";
import { Notice } from "../../ui/controls";
import { messageOf } from "../../ui/hooks";
import { pixelAt } from "../../ui/Picture";

const BUTTONS = ["left", "middle", "right"] as const;
// A hand that clicks slips by a few pixels.
const LEAST_DRAG = 8;

/** In order, one at a time. Of the moves that wait, only the last matters; after a failure, none of
 * what waits is sent, as it was meant for another screen. */
function newQueue(screen: number, tell: (problem?: string) => void): (input: api.Input) => void {
  const waiting: api.Input[] = [];
  let isSending = false;
  const drain = async (): Promise<void> => {
    isSending = true;
    try {
      for (let input; (input = waiting.shift());) await api.sendInput(screen, input);
      tell();
    } catch (error) {
      waiting.length = 0;
      tell(messageOf(error));
    }
    isSending = false;
  };
  return (input) => {
    if (waiting.at(-1)?.kind === "move" && input.kind === "move") waiting.pop();
    waiting.push(input);
    if (!isSending) void drain();
  };
}

/** Lies over the live picture. It is a text area, so that the browser composes dead keys. */
export function Hands({ screen, size }: { screen: number; size: Size }): ReactElement {
  const [problem, setProblem] = useState<string>();
  const [send] = useState(() => newQueue(screen, setProblem));
  const area = useRef<HTMLTextAreaElement>(null);
  const pressed = useRef<{ x: number; y: number }>(undefined);
  const { width, height } = size;

  // React's own listener is passive, and would let the page scroll too.
  useEffect(() => {
    const element = area.current;
    if (!element) return;
    const turn = (event: WheelEvent): void => {
      event.preventDefault();
      const at = pixelAt(
        { clientX: event.clientX, clientY: event.clientY, currentTarget: element },
        { width, height },
      );
      if (event.deltaY) send({ kind: "scroll", ...at, notches: Math.sign(event.deltaY) });
    };
    element.addEventListener("wheel", turn, { passive: false });
    return () => element.removeEventListener("wheel", turn);
  }, [send, width, height]);

  const release = (event: PointerEvent): void => {
    const from = pressed.current;
    const to = pixelAt(event, size);
    const button = BUTTONS[event.button];
    pressed.current = undefined;
    if (!from || !button) return;
    const isDrag = Math.hypot(to.x - from.x, to.y - from.y) >= LEAST_DRAG;
    send(
      isDrag
        ? { kind: "drag", button, ...from, to_x: to.x, to_y: to.y }
        : { kind: "click", button, ...from },
    );
  };
  const press = (event: KeyboardEvent<HTMLTextAreaElement>): void => {
    const chord = event.nativeEvent.isComposing ? undefined : chordOf(event);
    if (!chord) return;
    event.preventDefault();
    if (chord === "F6") event.currentTarget.closest("section")?.querySelector("input")?.focus();
    else send({ kind: "key", text: chord });
  };
  const flush = (element: HTMLTextAreaElement): void => {
    if (element.value) send({ kind: "type", text: element.value });
    element.value = "";
  };
  return (
    <>
      <textarea
        ref={area}
        className="hands"
        aria-label={t("The application. F6 leaves it", "L’application. F6 pour en sortir")}
        spellCheck={false}
        onPointerMove={(event) =>
          pressed.current ?? send({ kind: "move", ...pixelAt(event, size) })
        }
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          pressed.current = pixelAt(event, size);
        }}
        onPointerUp={release}
        onContextMenu={(event) => event.preventDefault()}
        onKeyDown={press}
        onInput={(event) => event.nativeEvent.isComposing || flush(event.currentTarget)}
        onCompositionEnd={(event) => flush(event.currentTarget)}
      />
      <Notice>{problem}</Notice>
    </>
  );
}
