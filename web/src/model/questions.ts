// The steps that ask a model: see docs/model-steps.md.
import t2a from "../../../examples/t2a/workflow.json";
import { addVariable, changeReading, variablesReadBy } from "./edits";
import { t } from "./language";
import { holesIn } from "./patterns";
import { asksAModel, type Step, type Variable, type Workflow } from "./workflow";

export type Rule = [applies: unknown, words: string];

export const USUAL_CONFIDENCE = 90;

export function startFromT2a(workflow: Workflow, id: string): Workflow {
  const { prompt, into, choices, confidence } = t2a.edges[0] as Step;
  const withColumns = (t2a.variables as Variable[]).reduce(addVariable, workflow);
  return changeReading(withColumns, id, { prompt, into, choices, confidence });
}

function missingParts(workflow: Workflow, step: Step): Rule[] {
  const given = holesIn(step.prompt ?? "");
  const choices = new Set(step.choices?.map((choice) => choice.toLowerCase()));
  const filled = variablesReadBy(step);
  const kindOf = (name: string): Variable | undefined =>
    workflow.variables.find((each) => each.name === name);
  const others = workflow.edges.filter((each) => each !== step).flatMap(variablesReadBy);
  return [
    [!step.prompt && step.action !== "extract", t("Write its question.", "Rédigez sa question.")],
    [
      !step.region && !given.length,
      t(
        "Give it text from the screen, or name a variable in its question.",
        "Donnez-lui un texte de l’écran, ou citez une variable dans sa question.",
      ),
    ],
    [
      step.action === "extract" && (!step.fields?.length || step.fields.some(({ into }) => !into)),
      t("Name each field to extract.", "Nommez chaque champ à extraire."),
    ],
    [
      step.action === "decide" &&
        (choices.size < 2 || choices.size !== step.choices?.length || choices.has("?")),
      t("Give two different answers or more.", "Indiquez au moins deux réponses différentes."),
    ],
    [
      given.some((name) => kindOf(name)?.vault || kindOf(name)?.type === "secret"),
      t("No secret goes to a model.", "Aucun secret n’est confié à un modèle."),
    ],
    [
      new Set(filled).size < filled.length ||
        filled.some((name) => !kindOf(name)?.read || others.includes(name)),
      t("Each answer needs a new variable.", "Chaque réponse a besoin d’une nouvelle variable."),
    ],
  ];
}

function undueInfluence(workflow: Workflow, step: Step): Rule[] {
  const fillerOf = (name: string | undefined): Step | undefined =>
    workflow.edges.find((each) => name && variablesReadBy(each).includes(name));
  const isFree = (name: string | undefined): boolean =>
    ["ask", "extract"].includes(fillerOf(name)?.action ?? "");
  const keys = [...(step.target?.keys ?? []), ...(step.destination?.keys ?? [])];
  const isAnOption = (name: string): boolean =>
    fillerOf(name)?.action === "extract" && Boolean(step.target?.drops_down) && !step.destination;
  const choices = fillerOf(step.when)?.choices?.map((choice) => choice.toLowerCase());
  return [
    [
      isFree(step.when),
      t(
        "Of a model’s answers, only a decision may choose a branch.",
        "Parmi les réponses d’un modèle, seule une décision peut choisir une branche.",
      ),
    ],
    [
      keys
        .flatMap(({ pattern }) => holesIn(pattern))
        .some((name) => isFree(name) && !isAnOption(name)),
      t("A model may not choose a record.", "Un modèle ne peut pas choisir un dossier."),
    ],
    [
      asksAModel(step.action) &&
        step.action !== "ask" &&
        holesIn(step.prompt ?? "").some((name) => fillerOf(name)?.action === "ask"),
      t("What a model wrote is no source.", "Ce qu’un modèle a écrit n’est pas une source."),
    ],
    [
      choices && step.is?.some((value) => !choices.includes(value.toLowerCase())),
      t("The decision has no such answer.", "La décision n’a pas cette réponse."),
    ],
  ];
}

/** What keeps the step from being saved. */
export function questionRules(workflow: Workflow, step: Step): Rule[] {
  return [
    ...(asksAModel(step.action) ? missingParts(workflow, step) : []),
    ...(step.when || step.prompt || step.target?.keys || step.destination
      ? undueInfluence(workflow, step)
      : []),
  ];
}
