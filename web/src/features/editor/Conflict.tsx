import type { ReactNode } from "react";
import { describeStep } from "../../model/describe";
import { t } from "../../model/language";
import type { Workflow } from "../../model/workflow";
import { putOffRival, takeIn, type Draft } from "../../store/editor";
import { Button, Table } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";

function describePlace(place: string, side: Workflow, base: Workflow): string {
  const step = side.edges.find(({ id }) => id === place);
  if (step) return describeStep(step);
  if (base.edges.some(({ id }) => id === place)) return t("(deleted)", "(supprimée)");
  if (place === "edges") return t("The workflow as a whole", "La tâche entière");
  return place in side || [...side.variables, ...base.variables].some(({ name }) => name === place)
    ? place
    : "–";
}

export function Conflict({
  name,
  draft: { rival, base, history },
}: {
  name: string;
  draft: Draft;
}): ReactNode {
  return (
    rival && (
      <Dialog
        title={t("Somebody changed the same things", "Quelqu’un a modifié les mêmes choses")}
        onClose={() => putOffRival(name)}
      >
        <p>
          {t(
            `Their work is safe, as version ${rival.version}. For what is listed, choose; any other change of either is kept.`,
            `Son travail est conservé, en version ${rival.version}. Pour ce qui suit, choisissez ; tout autre changement, de l’un ou de l’autre, est gardé.`,
          )}
        </p>
        <Table
          label={t("Conflicts", "Conflits")}
          headings={[t("Mine", "Les miens"), t("Theirs", "Les siens")]}
        >
          {rival.outcomes.mine.conflicts.map((place) => (
            <tr key={place}>
              <td>{describePlace(place, history.present, base)}</td>
              <td>{describePlace(place, rival.workflow, base)}</td>
            </tr>
          ))}
        </Table>
        <div className="line end">
          <Button onClick={() => takeIn(name, "theirs")}>
            {t("Keep theirs", "Garder les siens")}
          </Button>
          <Button look="primary" onClick={() => takeIn(name, "mine")}>
            {t("Keep mine", "Garder les miens")}
          </Button>
        </div>
      </Dialog>
    )
  );
}
