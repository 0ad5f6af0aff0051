import { useEffect, useRef, type ReactElement } from "react";
import * as api from "../../api";
import { describeChord } from "../../model/describe";
import { quote, t } from "../../model/language";
import { Button, Notice } from "../../ui/controls";
import { useConfirm } from "../../ui/Dialog";
import { useDoing } from "../../ui/hooks";
import { Picture } from "../../ui/Picture";

function describe({ action, text, times }: api.Gesture): string {
  switch (action) {
    case "type":
      return `${t("Type", "Saisir")} ${text === undefined ? "•••" : quote(text)}`;
    case "key":
      return `${t("Press", "Appuyer sur")} ${describeChord(text ?? "")}`;
    case "click":
      return times > 1 ? t("Double-click", "Double-cliquer") : t("Click", "Cliquer");
    case "drag":
      return t("Drag", "Glisser");
    case "read":
      return t("Read out", "Lire");
    default:
      return t("Scroll", "Faire défiler");
  }
}

interface Props {
  name: string;
  demonstration: api.Demonstration;
  number: number;
  isLast: boolean;
  /** Without it, it cannot be forgotten. */
  onForgotten?: () => void;
}

export function Demonstration({
  name,
  demonstration: { id, gestures },
  number,
  isLast,
  onForgotten,
}: Props): ReactElement {
  const [confirm, confirmation] = useConfirm();
  const { attempt, problem } = useDoing();
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    list.current?.scrollTo(0, list.current.scrollHeight);
  }, [gestures.length]);
  const title = t(`Demonstration ${number}`, `Démonstration ${number}`);
  const words = t(
    "It goes for good, with its pictures. What you entered stays in the application.",
    "Elle disparaît pour de bon, avec ses images. Ce que vous avez saisi reste dans l’application.",
  );
  const forget = (): void =>
    confirm({ title, words, verb: t("Forget it", "L’oublier") }, () =>
      attempt(() => api.forgetDemonstration(name, id).then(onForgotten)),
    );
  return (
    <details open={isLast}>
      <summary>
        {title}{" "}
        <span className="faint">
          {t(`${gestures.length} gestures`, `${gestures.length} gestes`)}
        </span>
      </summary>
      <ol ref={list} className="gestures" aria-label={title} tabIndex={0}>
        {gestures.map((gesture, index) => (
          <li key={index}>
            <span className="number">{gesture.number}</span>
            {describe(gesture)}
            {gesture.picture && <Picture id={gesture.picture} x={gesture.x} y={gesture.y} alt="" />}
          </li>
        ))}
      </ol>
      {onForgotten && (
        <Button look="quiet" onClick={forget}>
          {t("Forget this demonstration", "Oublier cette démonstration")}
        </Button>
      )}
      <Notice>{problem}</Notice>
      {confirmation}
    </details>
  );
}
