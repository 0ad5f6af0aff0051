import { useEffect, useMemo, useState, type ReactElement, type ReactNode } from "react";
import { t } from "../../model/language";
import { findProblems } from "../../model/problems";
import {
  edit,
  isUnsaved,
  open,
  redoEdit,
  save,
  select,
  undoEdit,
  useDraft,
  type Draft,
} from "../../store/editor";
import { addressOf, useRoute } from "../../store/route";
import { usePreferences } from "../../store/session";
import { Badge, Button, Notice, Switch } from "../../ui/controls";
import { useDoing, useLoad } from "../../ui/hooks";
import type { PageProps } from "../workflows/page";
import { Conflict } from "./Conflict";
import type { Editing } from "./editing";
import { Errors } from "./Errors";
import { Graph } from "./Graph";
import { Noise } from "./Noise";
import { Palette } from "./Palette";
import { StepForm } from "./StepForm";
import { StepList } from "./StepList";
import { Variables } from "./Variables";
import { Versions } from "./Versions";

type View = "steps" | "graph" | "variables" | "errors" | "noise" | "versions";

function useUndoKeys(name: string): void {
  useEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const key = event.key.toLowerCase();
      const hasItsOwn = (event.target as Element).closest("input, textarea, dialog");
      if (!event.ctrlKey || !["z", "y"].includes(key) || hasItsOwn) return;
      event.preventDefault();
      (key === "y" || event.shiftKey ? redoEdit : undoEdit)(name);
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [name]);
}

function Saving({
  name,
  draft,
  blocking,
  onSaved,
}: {
  name: string;
  draft: Draft;
  blocking: number;
  onSaved: () => void;
}): ReactElement {
  const { attempt, isBusy, problem } = useDoing();
  const unsaved = isUnsaved(draft);
  return (
    <>
      <div className="line">
        <span role="status" className="faint">
          {blocking > 0
            ? t(`${blocking} problem(s) to mend`, `${blocking} problème(s) à corriger`)
            : unsaved
              ? t("Not saved", "Non enregistré")
              : t(`Version ${draft.version}`, `Version ${draft.version}`)}
        </span>
        <Button disabled={!draft.history.past.length} onClick={() => undoEdit(name)}>
          {t("Undo", "Défaire")}
        </Button>
        <Button disabled={!draft.history.future.length} onClick={() => redoEdit(name)}>
          {t("Redo", "Refaire")}
        </Button>
        <Button
          look="primary"
          disabled={!unsaved || isBusy || blocking > 0}
          onClick={() => attempt(() => save(name).then(onSaved))}
        >
          {t("Save", "Enregistrer")}
        </Button>
      </div>
      <Notice>{problem}</Notice>
    </>
  );
}

function DraftNotices({
  name,
  workflow,
  versions,
  draft,
}: PageProps & { draft: Draft }): ReactElement {
  const former = versions.at(-2);
  return (
    <>
      {draft.hasMerged && isUnsaved(draft) && (
        <Notice tone="warning">
          {t(
            "Somebody saved meanwhile. Their changes are now with yours: look them over, and save again.",
            "Quelqu’un a enregistré entre-temps. Ses changements ont rejoint les vôtres : relisez, puis enregistrez de nouveau.",
          )}
        </Notice>
      )}
      {former?.edited && !former.deployed && !versions.at(-1)?.edited && (
        <Notice tone="warning">
          {t(
            `The newest version was not made from draft ${former.version}, and lacks its edits. That draft is kept, under Versions.`,
            `La dernière version n’est pas issue du brouillon ${former.version}, et n’en a pas les retouches. Il est conservé, dans Versions.`,
          )}
        </Notice>
      )}
      {!isUnsaved(draft) && draft.version > workflow.deployed && (
        <Notice tone="info">
          {t(
            `Version ${draft.version} is a draft. It runs once it is `,
            `La version ${draft.version} est un brouillon. Elle s’exécutera une fois `,
          )}
          <a href={addressOf(name, "test")}>{t("tested", "testée")}</a>{" "}
          {t("and deployed.", "et déployée.")}
        </Notice>
      )}
    </>
  );
}

function Editor({ draft, ...page }: PageProps & { draft: Draft }): ReactElement {
  const { name } = page;
  const [view, setView] = useState<View>("steps");
  const workflow = draft.history.present;
  const language = usePreferences((preferences) => preferences.language);
  // eslint-disable-next-line react-hooks/exhaustive-deps -- their words follow the language
  const problems = useMemo(() => findProblems(workflow), [workflow, language]);
  const editing: Editing = {
    name,
    workflow,
    problems,
    hasRun: page.workflow.deployed > 0 || Boolean(page.workflow.days?.length),
    selected: draft.selected,
    change: (change) => edit(name, change),
    select: (id) => select(name, id),
  };
  const step = workflow.edges.find(({ id }) => id === draft.selected);

  const { details } = useRoute();
  const wanted = draft.base.edges.find(({ id }) => id === details.get("step"))?.id;
  useEffect(() => {
    if (wanted) select(name, wanted);
  }, [name, wanted]);

  useUndoKeys(name);
  const titled = (place: View, title: string): [View, ReactNode] => [
    place,
    <>
      {title} {problems.some((problem) => problem.place === place) && <Badge tone="bad">!</Badge>}
    </>,
  ];
  return (
    <div className="stack">
      <div className="line spread">
        <Switch
          label={t("View", "Vue")}
          value={view}
          onChange={setView}
          options={[
            titled("steps", t("Steps", "Étapes")),
            titled("graph", t("Graph", "Graphe")),
            titled("variables", t("Variables", "Variables")),
            titled("errors", t("Errors", "Erreurs")),
            titled("noise", t("Noise", "Bruit")),
            titled("versions", t("Versions", "Versions")),
          ]}
        />
        <Saving
          name={name}
          draft={draft}
          blocking={problems.filter(({ blocks }) => blocks).length}
          onSaved={page.reload}
        />
      </div>
      <DraftNotices {...page} draft={draft} />
      {problems
        .filter(({ place }) => place === view)
        .map(({ words }) => (
          <Notice key={words}>{words}</Notice>
        ))}
      {(view === "steps" || view === "graph") && (
        <div className="editor">
          <Palette {...editing} />
          {view === "steps" ? <StepList {...editing} /> : <Graph {...editing} />}
          <div className="card stack inspector" tabIndex={-1}>
            {step ? (
              <StepForm
                key={step.id}
                {...editing}
                step={step}
                picture={details.get("picture") || undefined}
              />
            ) : (
              <p className="faint">
                {t(
                  "Choose a step to see it, or to change it.",
                  "Choisissez une étape pour la voir ou la modifier.",
                )}
              </p>
            )}
          </div>
        </div>
      )}
      {view === "variables" && <Variables {...editing} />}
      {view === "errors" && <Errors {...editing} />}
      {view === "noise" && <Noise {...editing} isUnsaved={isUnsaved(draft)} />}
      {view === "versions" && <Versions {...page} onEdit={() => setView("steps")} />}
      <Conflict name={name} draft={draft} />
    </div>
  );
}

export function EditorPage(page: PageProps): ReactNode {
  const { name, workflow } = page;
  const draft = useDraft(name);
  const { problem } = useLoad(
    () => open(name, workflow.newest),
    name,
    `${workflow.newest} ${isUnsaved(draft)}`,
  );
  return (
    <>
      <Notice>{problem}</Notice>
      {draft && <Editor {...page} draft={draft} />}
    </>
  );
}
