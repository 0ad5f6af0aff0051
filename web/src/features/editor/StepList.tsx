import { useEffect, useRef, type DragEvent, type KeyboardEvent, type ReactElement } from "react";
import { describeConditions, describeStep } from "../../model/describe";
import { moveStep } from "../../model/edits";
import { t } from "../../model/language";
import { Badge } from "../../ui/controls";
import type { Editing } from "./editing";

const DRAGGED = "application/x-rpav-step";

export function StepList({ workflow, problems, selected, change, select }: Editing): ReactElement {
  const list = useRef<HTMLOListElement>(null);
  const steps = workflow.edges;
  const position = steps.findIndex(({ id }) => id === selected);
  useEffect(() => {
    const button = list.current?.querySelector<HTMLElement>("[aria-current=true]");
    if (list.current?.contains(document.activeElement)) button?.focus();
    else button?.scrollIntoView({ block: "nearest" });
  }, [selected, position]);

  // The list is one stop of the Tab key: arrows go through it, and with Alt they move the step.
  const press = (event: KeyboardEvent, index: number): void => {
    const next = index + ({ ArrowUp: -1, ArrowDown: 1 }[event.key] ?? NaN);
    if (!steps[next]) return;
    event.preventDefault();
    select(steps[event.altKey ? index : next]?.id);
    if (event.altKey) change((former) => moveStep(former, index, next));
  };
  const drop = (event: DragEvent, index: number): void => {
    const from = steps.findIndex(({ id }) => id === event.dataTransfer.getData(DRAGGED));
    event.preventDefault();
    change((former) => moveStep(former, from, index));
  };
  return (
    <ol ref={list} className="card steps" aria-label={t("Steps", "Étapes")}>
      {steps.map((step, index) => (
        <li
          key={step.id}
          className={step.repeat ? "repeated" : undefined}
          draggable
          onDragStart={(event) => event.dataTransfer.setData(DRAGGED, step.id)}
          onDragOver={(event) =>
            event.dataTransfer.types.includes(DRAGGED) && event.preventDefault()
          }
          onDrop={(event) => drop(event, index)}
        >
          {step.from !== steps[index - 1]?.from && (
            <h2>
              {workflow.nodes.find(({ id }) => id === step.from)?.name || t("Screen", "Écran")}
            </h2>
          )}
          <button
            type="button"
            aria-current={index === position}
            tabIndex={index === Math.max(0, position) ? 0 : -1}
            onClick={() => select(step.id)}
            onKeyDown={(event) => press(event, index)}
          >
            <span className="number">{index + 1}</span>
            <span className="words">
              {describeStep(step)}{" "}
              {describeConditions(step).map((words) => (
                <Badge key={words} tone="info">
                  {words}
                </Badge>
              ))}
              {step.possible_write && (
                <Badge tone="warning">{t("may save", "peut enregistrer")}</Badge>
              )}
              {problems
                .filter(({ place }) => place === step.id)
                .map(({ words, blocks }) => (
                  <span key={words} className={`problem ${blocks ? "bad" : "warning"}`}>
                    {words}
                  </span>
                ))}
            </span>
            {step.target?.picture && (
              <img src={`data:image/png;base64,${step.target.picture}`} alt="" />
            )}
          </button>
        </li>
      ))}
    </ol>
  );
}
