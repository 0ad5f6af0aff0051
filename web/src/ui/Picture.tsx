import { useEffect, useState, type ReactElement } from "react";
import * as api from "../api";
import { t } from "../model/language";
import type { Box, Size } from "../model/workflow";

interface Part {
  width?: number;
  x?: number;
  y?: number;
}

/** Undefined while it loads, and null if it has gone. An <img> alone could send no token. */
export function usePicture(id: string, { width, x, y }: Part = {}): string | null | undefined {
  const [address, setAddress] = useState<string | null>();
  useEffect(() => {
    const made = api.getPicture(id, { width, x, y }).then(URL.createObjectURL, () => null);
    let isWanted = true;
    void made.then((value) => isWanted && setAddress(value));
    return () => {
      isWanted = false;
      void made.then((value) => value && URL.revokeObjectURL(value));
    };
  }, [id, width, x, y]);
  return address;
}

export function Picture({ id, alt, ...part }: Part & { id: string; alt: string }): ReactElement {
  const address = usePicture(id, part);
  return address ? (
    <img className="picture" src={address} alt={alt} />
  ) : (
    <span className="picture absent">
      {address === null && t("No picture any more", "Image expirée")}
    </span>
  );
}

interface OutlineProps {
  box: Box;
  /** Of the screen that the box is on. */
  size: Size;
  kind?: "found" | "rival" | "drawn";
}

/** Inside an element of the class "framed". */
export function Outline({
  box: [x, y, width, height],
  size,
  kind = "found",
}: OutlineProps): ReactElement {
  const across = (pixels: number): string => `${(100 * pixels) / size.width}%`;
  const down = (pixels: number): string => `${(100 * pixels) / size.height}%`;
  return (
    <span
      className={`outline ${kind}`}
      style={{ left: across(x), top: down(y), width: across(width), height: down(height) }}
    />
  );
}

/** The picture's pixel under the pointer. */
export function pixelAt(
  event: { clientX: number; clientY: number; currentTarget: Element },
  size: Size,
): { x: number; y: number } {
  const shown = event.currentTarget.getBoundingClientRect();
  const within = (share: number, length: number): number =>
    Math.min(length - 1, Math.max(0, Math.floor(share * length)));
  return {
    x: within((event.clientX - shown.left) / shown.width, size.width),
    y: within((event.clientY - shown.top) / shown.height, size.height),
  };
}
