import type { ReactElement, ReactNode } from "react";
import { describeChord } from "../../model/describe";
import { changeReading } from "../../model/edits";
import { t } from "../../model/language";
import type { Step } from "../../model/workflow";
import { Button, Choice, TextField, Tick } from "../../ui/controls";
import type { PartProps } from "./editing";
import { PatternField } from "./PatternField";
import { QuestionFields } from "./QuestionFields";

function Clicking({ step, set }: PartProps): ReactElement {
  if (step.ticked !== undefined)
    return (
      <Tick
        label={t("Leave it ticked", "La laisser cochée")}
        value={step.ticked}
        onChange={(ticked) => set({ ticked })}
      />
    );
  const hold = (key: string, isHeld: boolean): void =>
    set({
      modifiers: [
        ...(step.modifiers ?? []).filter((each) => each !== key),
        ...(isHeld ? [key] : []),
      ],
    });
  return (
    <div className="line bottom">
      <Choice<Step["button"]>
        label={t("Button", "Bouton")}
        value={step.button}
        options={[
          ["left", t("Left", "Gauche")],
          ["right", t("Right", "Droit")],
          ["middle", t("Middle", "Milieu")],
        ]}
        onChange={(button) => set({ button })}
      />
      <Choice
        label={t("Clicks", "Clics")}
        value={step.times}
        options={[1, 2, 3].map((times) => [times, String(times)])}
        onChange={(times) => set({ times })}
      />
      <Tick
        label="Ctrl"
        value={step.modifiers?.includes("ctrl") ?? false}
        onChange={(isHeld) => hold("ctrl", isHeld)}
      />
      <Tick
        label={t("Shift", "Maj")}
        value={step.modifiers?.includes("shift") ?? false}
        onChange={(isHeld) => hold("shift", isHeld)}
      />
    </div>
  );
}

function Typing({ workflow, step, set }: PartProps): ReactElement {
  const pattern = step.text?.pattern ?? "";
  const setPattern = (next: string): void => set({ text: { ...step.text, pattern: next } });
  return (
    <>
      <PatternField
        label={t("Text", "Texte")}
        value={pattern}
        variables={workflow.variables}
        onChange={setPattern}
      />
      <Choice<Step["shown"]>
        label={t("The field shows it", "Le champ l’affiche")}
        value={step.shown}
        options={[
          ["as_typed", t("As typed", "Tel quel")],
          ["any_case", t("In any letter case", "Dans une autre casse")],
          ["masked", t("With separators added", "Avec des séparateurs")],
          ["hidden", t("Not at all: it is not read back", "Pas du tout : il n’est pas relu")],
        ]}
        onChange={(shown) => set({ shown })}
      />
      <Tick
        label={t("In capitals", "En majuscules")}
        value={step.capitals ?? false}
        onChange={(capitals) => set({ capitals })}
      />
    </>
  );
}

function Pressing({ step, set }: PartProps): ReactElement {
  const usual = ["Return", "Tab", "Escape", "ctrl+s"];
  // What made the step harmless was said of another key.
  const setChord = (chord: string): void => set({ chord, possible_write: true });
  return (
    <>
      <TextField
        label={t("Key, such as F2 or ctrl+n", "Touche, comme F2 ou ctrl+n")}
        value={step.chord ?? ""}
        onChange={(chord) => setChord(chord.trim())}
      />
      <div className="line">
        {usual.map((chord) => (
          <Button key={chord} look="quiet" onClick={() => setChord(chord)}>
            {describeChord(chord)}
          </Button>
        ))}
      </div>
    </>
  );
}

/** Only the direction is chosen: it goes on until the next target shows. */
function Scrolling({ step, set }: PartProps): ReactElement {
  const ways: [[number, number], string][] = [
    [[0, 3], t("Down", "Vers le bas")],
    [[0, -3], t("Up", "Vers le haut")],
    [[3, 0], t("Right", "Vers la droite")],
    [[-3, 0], t("Left", "Vers la gauche")],
  ];
  const current = ways.find(([notches]) =>
    notches.every((each, axis) => Math.sign(each) === Math.sign(step.notches?.[axis] ?? 0)),
  );
  return (
    <Choice
      label={t("Until the next target shows", "Jusqu’à voir la cible suivante")}
      value={current?.[0]}
      options={ways}
      onChange={(notches) => set({ notches })}
    />
  );
}

function ReadingOut({ step, change }: PartProps): ReactElement {
  const set = (part: Partial<Step>): void =>
    change((former) => changeReading(former, step.id, part));
  return (
    <>
      <TextField
        label={t("Into the variable", "Dans la variable")}
        value={step.into ?? ""}
        onChange={(into) => set({ into: into.trim() })}
      />
      {step.headings ? (
        <Tick
          label={t("The loop goes over its lines", "La boucle parcourt ses lignes")}
          value={step.gives_sub_rows ?? false}
          onChange={(gives_sub_rows) => set({ gives_sub_rows })}
        />
      ) : (
        <Tick
          label={t(
            "It must be new since the row began",
            "Elle doit être nouvelle depuis le début de la ligne",
          )}
          value={step.fresh ?? false}
          onChange={(fresh) => set({ fresh })}
        />
      )}
    </>
  );
}

export function ActionFields(props: PartProps): ReactNode {
  const Fields = {
    click: Clicking,
    type: Typing,
    key: Pressing,
    scroll: Scrolling,
    read: ReadingOut,
    extract: QuestionFields,
    ask: QuestionFields,
    validate: QuestionFields,
    decide: QuestionFields,
    drag: undefined,
    hover: undefined,
  }[props.step.action];
  return Fields && <Fields {...props} />;
}
