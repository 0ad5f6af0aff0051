// A step in a clerk's words. The core has its own, in English alone, and only for a saved step.
import { quote, t } from "./language";
import { readable } from "./patterns";
import type { Anchor, Step, Target } from "./workflow";

const SHOWN_CHARACTERS = 60;

function beside({ box: [x, y, , height], text = "" }: Anchor, target: Target): string {
  const [, top, , fieldHeight] = target.field ?? [
    0,
    -target.text_height,
    0,
    2 * target.text_height,
  ];
  if (y >= top + fieldHeight) return `${t("above", "au-dessus de")} ${quote(text)}`;
  if (y + height <= top) return `${t("under", "sous")} ${quote(text)}`;
  return `${x < 0 ? t("right of", "à droite de") : t("left of", "à gauche de")} ${quote(text)}`;
}

export function describeTarget(target: Target | undefined): string {
  if (!target) return "…";
  if (target.keys) {
    const keys = target.keys.map((key) => readable(key.pattern)).join(t(" and ", " et "));
    const column = target.label?.text ? `, ${t("under", "sous")} ${quote(target.label.text)}` : "";
    return `${t("the line that holds", "la ligne qui contient")} ${keys}${column}`;
  }
  if (target.own?.text) return quote(target.own.text);
  const thing = target.picture
    ? t("the icon", "l’icône")
    : target.field
      ? t("the field", "le champ")
      : t("the spot", "l’endroit");
  const near = target.label ?? target.anchors[0];
  return near ? `${thing} ${beside(near, target)}` : thing;
}

export function describeChord(chord: string): string {
  const names: Record<string, string> = {
    Return: t("Enter", "Entrée"),
    Escape: t("Escape", "Échap"),
    shift: t("Shift", "Maj"),
  };
  const name = (key: string): string => names[key] ?? key.charAt(0).toUpperCase() + key.slice(1);
  return chord.split("+").map(name).join("+") || "…";
}

function clickVerb(step: Step): string {
  if (step.ticked !== undefined) return step.ticked ? t("Tick", "Cocher") : t("Untick", "Décocher");
  if (step.button === "right") return t("Right-click", "Clic droit sur");
  if (step.button === "middle") return t("Middle-click", "Clic du milieu sur");
  if (step.times === 3) return t("Triple-click", "Triple-cliquer sur");
  return step.times === 2 ? t("Double-click", "Double-cliquer sur") : t("Click", "Cliquer sur");
}

function describeTyping(step: Step): string {
  const text = readable(step.text?.pattern ?? "");
  const isFixed = !text.includes("{");
  const what =
    isFixed && step.shown === "hidden"
      ? t("a hidden text", "un texte masqué")
      : isFixed
        ? quote(text)
        : text;
  const field = step.field_label ? ` ${t("into", "dans")} ${quote(step.field_label)}` : "";
  return `${t("Type", "Saisir")} ${what}${field}`;
}

function describePrompt(step: Step): string {
  const words = readable(step.prompt ?? "").replace(/\s+/g, " ");
  return quote(
    words.length > SHOWN_CHARACTERS ? `${words.slice(0, SHOWN_CHARACTERS)}…` : words || "…",
  );
}

export function describeStep(step: Step): string {
  const target = describeTarget(step.target);
  switch (step.action) {
    case "click":
      return `${clickVerb(step)} ${target}`;
    case "drag":
      return `${t("Drag", "Glisser")} ${target} ${t("to", "vers")} ${describeTarget(step.destination)}`;
    case "scroll":
      return `${t("Scroll over", "Faire défiler sur")} ${target}`;
    case "hover":
      return `${t("Point at", "Survoler")} ${target}`;
    case "key":
      return `${t("Press", "Appuyer sur")} ${describeChord(step.chord ?? "")}`;
    case "type":
      return describeTyping(step);
    case "extract":
      return `${t("Extract", "Extraire")} ${step.fields?.map(({ into }) => `{${into}}`).join(", ")}`;
    case "ask":
      return `${t("Ask", "Demander")} ${describePrompt(step)} ${t("into", "dans")} {${step.into}}`;
    case "validate":
      return `${t("Validate", "Valider")} ${describePrompt(step)}`;
    case "decide":
      return `${t("Decide", "Décider")} {${step.into}}${t(": ", " : ")}${step.choices?.map(quote).join(t(" or ", " ou ")) ?? "…"}`;
    case "read": {
      const near = step.headings?.[0] ?? step.before ?? step.label ?? step.after;
      return `${t("Read", "Lire")} {${step.into}}${near ? `, ${t("by", "près de")} ${quote(near)}` : ""}`;
    }
  }
}

/** When it is taken, unless always and once. */
export function describeConditions(step: Step): string[] {
  const values = step.is?.map(quote).join(t(" or ", " ou "));
  const occasions = {
    if_needed: t("if the screen calls for it", "si l’écran le demande"),
    if_shown: t(
      `if ${quote(step.screen?.[0] ?? "…")} comes up`,
      `si ${quote(step.screen?.[0] ?? "…")} paraît`,
    ),
    with_previous: t("with the step before", "avec l’étape précédente"),
  };
  const repeats = {
    each: t("for each sub-row", "pour chaque sous-ligne"),
    between: t("between sub-rows", "entre les sous-lignes"),
  };
  return [
    step.when &&
      (values
        ? t(`if {${step.when}} is ${values}`, `si {${step.when}} vaut ${values}`)
        : t(`unless {${step.when}} is blank`, `sauf si {${step.when}} est vide`)),
    step.occasion && occasions[step.occasion],
    step.repeat && repeats[step.repeat],
  ].filter((words): words is string => Boolean(words));
}
