import { useState, type ReactElement } from "react";
import type { Finding, Use } from "../../api";
import { describeTarget } from "../../model/describe";
import { changeReading, changeStep } from "../../model/edits";
import { t } from "../../model/language";
import { holesIn } from "../../model/patterns";
import type { Step } from "../../model/workflow";
import { Button } from "../../ui/controls";
import { Selector } from "../selector/Selector";
import type { StepEditing } from "./editing";

function usesFor({ action, ticked, headings, target, region }: Step): [Use, ...Use[]] {
  if (region) return ["region"];
  if (action === "read") return [headings ? "table" : "value"];
  if (action === "scroll") return ["area"];
  if (ticked !== undefined) return ["tick"];
  if (target?.kind === "line") return ["line", "press", "field"];
  return target?.field ? ["field", "press", "line"] : ["press", "field", "line"];
}

function withTarget(step: Step, { target, may_save = false }: Finding, use: Use): Partial<Step> {
  // A first click in a field only gives it the focus.
  if (!step.target && use === "field" && step.action === "click")
    return { target, possible_write: false, effect: { ...step.effect, change: "none" } };
  const list =
    use === "line" && step.target?.kind === "line" ? { drops_down: step.target.drops_down } : {};
  return {
    target: target && { ...target, ...list },
    possible_write: step.possible_write || may_save,
  };
}

export function TargetField({
  workflow,
  step,
  change,
  picture,
  member,
}: StepEditing & { member: "target" | "destination" }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const target = step[member];
  const choose = (finding: Finding, use: Use): void => {
    const nowhere = { before: undefined, after: undefined, label: undefined };
    setOpen(false);
    change((former) =>
      finding.reading
        ? changeReading(former, step.id, { ...nowhere, ...finding.reading })
        : changeStep(
            former,
            step.id,
            member === "target" ? withTarget(step, finding, use) : { destination: finding.target },
          ),
    );
  };
  const held = target?.keys?.flatMap(({ pattern }) => holesIn(pattern)) ?? [];
  return (
    <div className="stack target">
      {target && (
        <p>
          {target.picture && <img src={`data:image/png;base64,${target.picture}`} alt="" />}{" "}
          {describeTarget(target)}
          <span className="faint">
            {target.anchors.length > 0 &&
              ` · ${t("near", "près de")} ${target.anchors.map(({ text }) => text).join(", ")}`}
          </span>
        </p>
      )}
      <Button onClick={() => setOpen(true)}>
        {member === "destination"
          ? t("Show where it drops", "Montrer où déposer")
          : t("Show it on the screen", "La montrer à l’écran")}
      </Button>
      {isOpen && (
        <Selector
          uses={usesFor(step)}
          variables={[...new Set([...held, ...workflow.variables.map(({ name }) => name)])]}
          picture={picture}
          onChoose={choose}
          onClose={() => setOpen(false)}
        />
      )}
    </div>
  );
}
