import { useState, type ReactElement, type ReactNode } from "react";
import * as api from "../../api";
import { t } from "../../model/language";
import type { Box } from "../../model/workflow";
import { usePreferences, useScreen, useServer } from "../../store/session";
import { Card, Choice, Notice, Tick } from "../../ui/controls";
import { usePoll } from "../../ui/hooks";
import { Outline } from "../../ui/Picture";
import { Hands } from "./Hands";

// The pictures share two cores with the robot.
const WATCHING_REST_MS = 250;
const WORKING_REST_MS = 50;

function Feed({
  screen,
  hasHands,
  outline,
}: {
  screen: number;
  hasHands: boolean;
  outline?: Box;
}): ReactNode {
  const [picture, setPicture] = useState<api.LivePicture>();
  const problem = usePoll(
    async () => {
      const next = document.hidden
        ? undefined
        : await api.getLivePicture(screen, picture?.sequence ?? 0);
      if (next?.screenshot) setPicture(next);
    },
    hasHands ? WORKING_REST_MS : WATCHING_REST_MS,
  );
  if (problem) return <Notice>{problem}</Notice>;
  return (
    picture && (
      <div className="framed">
        <img
          src={`data:image/jpeg;base64,${picture.screenshot}`}
          alt={t("The screen, live", "L’écran, en direct")}
        />
        {outline && <Outline box={outline} size={picture} />}
        {hasHands && <Hands screen={screen} size={picture} />}
      </div>
    )
  );
}

/** `wantsHands`: the person is expected to work now, as in a recording. */
export function LiveScreen({
  outline,
  wantsHands = false,
}: {
  outline?: Box;
  wantsHands?: boolean;
}): ReactElement {
  const { screens, is_demo } = useServer();
  const screen = useScreen();
  const [choice, setChoice] = useState({ wantsHands, hasHands: wantsHands });
  const hasHands = choice.wantsHands === wantsHands ? choice.hasHands : wantsHands;
  if (choice.wantsHands !== wantsHands) setChoice({ wantsHands, hasHands });
  const nameOf = (name: string): string =>
    is_demo
      ? t("The demo’s desktop", "Le bureau de la démo")
      : name === "x11"
        ? t("This computer", "Cet ordinateur")
        : name.replace(/^agent:\/\//, "Léa · ");
  return (
    <Card
      title={t("Screen", "Écran")}
      actions={
        <>
          {!screen.isShared && (
            <Tick
              label={t("Use my mouse and keyboard", "Utiliser ma souris et mon clavier")}
              value={hasHands}
              onChange={(value) => setChoice({ wantsHands, hasHands: value })}
            />
          )}
          <Choice
            label={t("Which screen", "Quel écran")}
            hidesLabel
            value={screen.name}
            options={screens
              .filter(
                ({ name, agent_status }) => agent_status !== "revoked" || name === screen.name,
              )
              .map(({ name }) => [name, nameOf(name)])}
            onChange={(name) => usePreferences.setState({ screen: name })}
          />
        </>
      }
    >
      {screen.isShared ? (
        <Notice tone={screens[screen.index]?.problem ? "bad" : "info"}>
          {screens[screen.index]?.problem ??
            t(
              "The robot works on the screen that you are looking at. Each start leaves you five seconds to bring the application in front of this page. Ctrl+Shift+F12 stops it, in any window.",
              "Le robot travaille sur l’écran que vous regardez. Chaque départ vous laisse cinq secondes pour mettre l’application devant cette page. Ctrl+Maj+F12 l’arrête, dans toute fenêtre.",
            )}
        </Notice>
      ) : (
        <Feed key={screen.index} screen={screen.index} hasHands={hasHands} outline={outline} />
      )}
      {hasHands && !screen.isShared && (
        <p className="faint">
          {t(
            "Click in the picture, then type. F6 gives the keyboard back to this page.",
            "Cliquez dans l’image, puis tapez. F6 rend le clavier à cette page.",
          )}
        </p>
      )}
      {!is_demo && (
        <Tick
          label={t("This page is on that same screen", "Cette page est sur ce même écran")}
          value={screen.isShared}
          onChange={(value) =>
            usePreferences.setState(({ shared }) => ({
              shared: { ...shared, [screen.name]: value },
            }))
          }
        />
      )}
    </Card>
  );
}
