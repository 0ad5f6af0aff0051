// What the core would refuse, and what it would accept but is likely a mistake, each at its place.
import { variablesReadBy } from "./edits";
import { t } from "./language";
import { variablesOf } from "./patterns";
import { questionRules, type Rule } from "./questions";
import { onlyReads, points, type Step, type Workflow } from "./workflow";

export interface Problem {
  /** A step's id, "variables", "errors" or "steps". */
  place: string;
  words: string;
  blocks: boolean;
}

function missingParts(step: Step, index: number): Rule[] {
  const whereToRead = step.before || step.after || step.label || step.headings?.length;
  return [
    [points(step.action) && !step.target, t("Choose its target.", "Choisissez sa cible.")],
    [
      step.action === "drag" && !step.destination,
      t("Choose where it drops.", "Choisissez où déposer."),
    ],
    [step.action === "key" && !step.chord, t("Give its key.", "Indiquez sa touche.")],
    [step.text?.pattern === "", t("Give the text to type.", "Indiquez le texte à saisir.")],
    [step.into === "", t("Name what it reads.", "Nommez ce qu’elle lit.")],
    [step.action === "read" && !whereToRead, t("Show what it reads.", "Montrez ce qu’elle lit.")],
    [
      step.occasion === "if_shown" && !step.screen?.length,
      t("Give a text of the screen that it waits for.", "Indiquez un texte de l’écran attendu."),
    ],
    [
      step.occasion === "if_needed" && !points(step.action),
      t("Only a step with a target can be optional so.", "Seule une étape à cible peut l’être."),
    ],
    [
      step.occasion === "with_previous" && index === 0,
      t("No step comes before it.", "Aucune étape ne la précède."),
    ],
  ];
}

function loopRules(workflow: Workflow, step: Step, index: number): Rule[] {
  const earlier = workflow.edges.slice(0, index);
  const startsLoop = step.repeat && !earlier.at(-1)?.repeat;
  const hasLooped = earlier.some((each) => each.repeat);
  const hasSource = workflow.row_key || earlier.some((each) => each.gives_sub_rows);
  return [
    [
      startsLoop && hasLooped,
      t("Repeated steps must follow one another.", "Les étapes répétées doivent se suivre."),
    ],
    [
      startsLoop && !hasSource,
      t(
        "Under Variables, choose the column that groups the lines of a row.",
        "Dans Variables, choisissez la colonne qui regroupe les sous-lignes.",
      ),
    ],
    [
      step.gives_sub_rows &&
        (hasLooped || workflow.row_key || !workflow.edges.some((e) => e.repeat)),
      t(
        "It must come before the repeated steps, and alone give their lines.",
        "Elle doit précéder les étapes répétées, et seule fournir leurs lignes.",
      ),
    ],
  ];
}

function variableRules(workflow: Workflow, step: Step, index: number): Rule[] {
  const readSoFar = workflow.edges.slice(0, index).flatMap(variablesReadBy);
  return [...new Set(variablesOf(step))].map((name) => {
    const variable = workflow.variables.find((each) => each.name === name);
    return variable
      ? [
          variable.read && !readSoFar.includes(name),
          t(`No earlier step reads {${name}}.`, `Aucune étape précédente ne lit {${name}}.`),
        ]
      : [true, t(`There is no variable {${name}}.`, `La variable {${name}} n’existe pas.`)];
  });
}

function doubts(workflow: Workflow, step: Step): Rule[] {
  const { change, appears, vanishes } = step.effect;
  const maySave = step.possible_write && step.ticked === undefined;
  const earlier = workflow.edges.slice(0, workflow.edges.indexOf(step));
  return [
    [
      ["validate", "decide"].includes(step.action) && earlier.some((each) => each.possible_write),
      t(
        "A step that may save comes before it, so a row that it stops is uncertain.",
        "Une étape qui peut enregistrer la précède : une ligne qu’elle arrête sera incertaine.",
      ),
    ],
    [
      maySave && change === "none" && !appears?.length && !vanishes?.length,
      t(
        "It may save, and nothing shows that it did.",
        "Elle peut enregistrer, sans rien qui le montre.",
      ),
    ],
    [
      step === workflow.edges.at(-1) &&
        !workflow.edges.some((each) => each.possible_write) &&
        !onlyReads(step.action),
      t(
        "No step is marked as saving: a row that stops could be entered twice.",
        "Aucune étape n’est marquée comme enregistrant : une ligne interrompue pourrait être doublée.",
      ),
    ],
  ];
}

export function findProblems(workflow: Workflow): Problem[] {
  const at = (place: string, blocks: boolean, rules: Rule[]): Problem[] =>
    rules.filter(([applies]) => applies).map(([, words]) => ({ place, words, blocks }));
  return [
    ...at("steps", true, [[!workflow.edges.length, t("Add a step.", "Ajoutez une étape.")]]),
    ...at("variables", true, [
      [
        workflow.row_key && !workflow.edges.some((step) => step.repeat),
        t(
          "Lines are grouped, but no step repeats.",
          "Des lignes sont regroupées, mais rien ne se répète.",
        ),
      ],
    ]),
    ...at("errors", true, [
      [
        workflow.errors?.some((error) => !error.landmarks.length),
        t("An error has no text to know it by.", "Une erreur n’a aucun texte pour la reconnaître."),
      ],
    ]),
    ...workflow.edges.flatMap((step, index) => [
      ...at(step.id, true, missingParts(step, index)),
      ...at(step.id, true, loopRules(workflow, step, index)),
      ...at(step.id, true, variableRules(workflow, step, index)),
      ...at(step.id, true, questionRules(workflow, step)),
      ...at(step.id, false, doubts(workflow, step)),
    ]),
  ];
}
