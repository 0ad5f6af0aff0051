import { useEffect, useState, type ReactElement } from "react";
import * as api from "../../api";
import { t } from "../../model/language";
import { addressOf, go } from "../../store/route";
import { Button, Notice, Values } from "../../ui/controls";
import { useDoing, useLoad } from "../../ui/hooks";
import { listStops, TOUR_WORKFLOW } from "./stops";

const POSITION = "rpav-tour";

function rowOf(csv: string, row: number): Record<string, string | undefined> {
  const lines = csv.split("\n").map((line) => line.split(";"));
  return Object.fromEntries(lines[0]?.map((name, column) => [name, lines[row]?.[column]]) ?? []);
}

export function Tour(): ReactElement {
  const stops = listStops();
  const [position, setPosition] = useState(Number(sessionStorage.getItem(POSITION)));
  const { attempt, isBusy, problem } = useDoing();
  const shown = useLoad(api.getDemo, "").value?.shown;
  useEffect(() => {
    if (!location.hash) go(addressOf(TOUR_WORKFLOW, "record"));
  }, []);
  const moveTo = (next: number) => () => {
    sessionStorage.setItem(POSITION, String(next));
    setPosition(next);
    go(addressOf(TOUR_WORKFLOW, stops[next]?.page ?? "record"));
  };
  const stop = stops[position];
  return (
    <aside className="tour" aria-label={t("Guided tour", "Visite guidée")}>
      <div className="stack" aria-live="polite">
        <p>
          <strong>
            {position + 1}/{stops.length} · {stop?.title}.
          </strong>{" "}
          {stop?.words}
        </p>
        {stop?.row && shown && <Values values={rowOf(shown, stop.row)} />}
        <Notice>{problem}</Notice>
      </div>
      <div className="line end">
        {stop?.helps.map(([label, work]) => (
          <Button key={label} disabled={isBusy} onClick={() => attempt(work)}>
            {label}
          </Button>
        ))}
        <Button disabled={position === 0} onClick={moveTo(position - 1)}>
          {t("Back", "Retour")}
        </Button>
        <Button
          look="primary"
          disabled={position === stops.length - 1}
          onClick={moveTo(position + 1)}
        >
          {t("Next", "Suite")}
        </Button>
      </div>
    </aside>
  );
}
