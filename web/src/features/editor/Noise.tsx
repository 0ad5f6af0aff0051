import { useState, type ReactElement } from "react";
import * as api from "../../api";
import { t } from "../../model/language";
import type { Noise as NoiseItem } from "../../model/workflow";
import { awaitJob, startJob } from "../../store/jobs";
import { Button, Card, Notice, Table, Tick } from "../../ui/controls";
import { useDoing } from "../../ui/hooks";
import type { Editing } from "./editing";

export function Noise({
  name,
  workflow: { noise = [], notes = [] },
  isUnsaved,
}: Editing & { isUnsaved: boolean }): ReactElement {
  const reasons: Record<NoiseItem["reason"], string> = {
    stray: t("A stray gesture, which changed nothing", "Un geste égaré, sans effet"),
    typo: t("A typo, which was corrected", "Une faute de frappe, corrigée"),
    detour: t("A detour, which came back to the same screen", "Un détour, revenu au même écran"),
    idle: t("A long pause after it", "Une longue pause après lui"),
    dropped: t("Left out, as you asked", "Écarté, à votre demande"),
    kept: t("Kept as a step, as you asked", "Gardé comme étape, à votre demande"),
  };
  const [kept, setKept] = useState<Record<string, boolean>>({});
  const { attempt, isBusy, problem } = useDoing();
  const gestures = (isKept: boolean): string[] =>
    Object.keys(kept).filter((gesture) => kept[gesture] === isKept);
  const rebuild = async (): Promise<void> => {
    await awaitJob(
      (
        await startJob(
          api.build(name, { same_rows: true, keep: gestures(true), drop: gestures(false) }),
        )
      ).id,
      "ended",
    );
    setKept({});
  };
  return (
    <Card title={t("Noise", "Bruit")}>
      {noise.length === 0 ? (
        <p>
          {t(
            "Every gesture of the demonstrations became a step.",
            "Chaque geste des démonstrations est devenu une étape.",
          )}
        </p>
      ) : (
        <>
          <Table
            label={t("Noise", "Bruit")}
            headings={[
              t("Demonstration", "Démonstration"),
              t("Gesture", "Geste"),
              t("Taken for", "Pris pour"),
              t("A step", "Une étape"),
            ]}
          >
            {noise.map(({ demonstration, gesture, reason }, index) => {
              const key = `${demonstration}.${gesture}`;
              return (
                <tr key={index}>
                  <td>{demonstration}</td>
                  <td>{gesture}</td>
                  <td>{reasons[reason]}</td>
                  <td>
                    {reason !== "typo" && reason !== "idle" && (
                      <Tick
                        hidesLabel
                        label={t(`Make a step of ${key}`, `Faire une étape de ${key}`)}
                        value={kept[key] ?? reason === "kept"}
                        onChange={(isKept) => setKept({ ...kept, [key]: isKept })}
                      />
                    )}
                  </td>
                </tr>
              );
            })}
          </Table>
          <div className="line">
            <Button
              look="primary"
              disabled={isUnsaved || isBusy || !Object.keys(kept).length}
              onClick={() => attempt(rebuild)}
            >
              {isBusy ? t("Building…", "Construction…") : t("Build again", "Reconstruire")}
            </Button>
            <span className="faint">
              {t(
                "It starts from the demonstrations. Save first: your edits stay in the earlier version.",
                "Cela repart des démonstrations. Enregistrez d’abord : vos retouches restent dans la version précédente.",
              )}
            </span>
          </div>
        </>
      )}
      <Notice>{problem}</Notice>
      {notes.map((note) => (
        <Notice key={note} tone="info">
          {note}
        </Notice>
      ))}
    </Card>
  );
}
