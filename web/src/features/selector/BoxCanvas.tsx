import {
  useEffect,
  useRef,
  useState,
  type KeyboardEvent,
  type PointerEvent,
  type ReactElement,
  type ReactNode,
} from "react";
import { t } from "../../model/language";
import type { Box, Size } from "../../model/workflow";
import { Outline, pixelAt } from "../../ui/Picture";

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const STRIDE = 4;
const LONG_STRIDE = 40;
// A click alone stands for a box of about a word.
const [WORD_WIDTH, WORD_HEIGHT] = [40, 16];

function fit([x, y, width, height]: Box, size: Size): Box {
  const within = (value: number, least: number, most: number): number =>
    Math.min(most, Math.max(least, value));
  const [w, h] = [within(width, STRIDE, size.width), within(height, STRIDE, size.height)];
  return [within(x, 0, size.width - w), within(y, 0, size.height - h), w, h];
}

function wordAt({ x, y }: { x: number; y: number }): Box {
  return [x - WORD_WIDTH / 2, y - WORD_HEIGHT / 2, WORD_WIDTH, WORD_HEIGHT];
}

interface Props {
  address: string;
  box?: Box;
  onChange: (box: Box) => void;
  /** Drawn over the picture. */
  children: (size: Size) => ReactNode;
}

export function BoxCanvas({ address, box, onChange, children }: Props): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const corner = useRef<{ x: number; y: number }>(undefined);
  const [image, setImage] = useState<HTMLImageElement>();
  const size = { width: image?.naturalWidth ?? 1, height: image?.naturalHeight ?? 1 };
  useEffect(() => {
    const loading = new Image();
    loading.onload = () => setImage(loading);
    loading.src = address;
  }, [address]);
  useEffect(() => {
    if (image) canvas.current?.getContext("2d")?.drawImage(image, 0, 0);
  }, [image]);

  const stretch = (event: PointerEvent): void => {
    const [from, to] = [corner.current, pixelAt(event, size)];
    if (!from) return;
    const [width, height] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
    const isClick = Math.max(width, height) < STRIDE;
    onChange(
      fit(
        isClick ? wordAt(from) : [Math.min(from.x, to.x), Math.min(from.y, to.y), width, height],
        size,
      ),
    );
  };
  const nudge = (event: KeyboardEvent): void => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    const stride = event.ctrlKey ? LONG_STRIDE : STRIDE;
    const [right, down] = [arrow[0] * stride, arrow[1] * stride];
    const [x, y, width, height] = box ?? wordAt({ x: size.width / 2, y: size.height / 2 });
    onChange(
      fit(
        event.shiftKey
          ? [x, y, width + right, height + down]
          : [x + right, y + down, width, height],
        size,
      ),
    );
  };
  return (
    <div className="framed fitted">
      {image && (
        <canvas
          ref={canvas}
          {...size}
          tabIndex={0}
          role="application"
          aria-label={t(
            "The capture. Arrows move the box; with Ctrl, faster; with Shift, they resize it",
            "La capture. Les flèches déplacent le cadre ; avec Ctrl, plus vite ; avec Maj, elles l’étirent",
          )}
          onPointerDown={(event) => {
            event.currentTarget.setPointerCapture(event.pointerId);
            corner.current = pixelAt(event, size);
          }}
          onPointerMove={stretch}
          onPointerUp={(event) => {
            stretch(event);
            corner.current = undefined;
          }}
          onKeyDown={nudge}
        />
      )}
      {box && <Outline box={box} size={size} kind="drawn" />}
      {children(size)}
    </div>
  );
}
