import {
  Background,
  Controls,
  Handle,
  MarkerType,
  Position,
  ReactFlow,
  type Edge,
  type Node,
  type NodeProps,
} from "@xyflow/react";
import "@xyflow/react/dist/style.css";
import { createContext, useContext, useMemo, type ReactElement } from "react";
import { describeStep } from "../../model/describe";
import { quote, t } from "../../model/language";
import { layOut } from "../../model/layout";
import type { Workflow } from "../../model/workflow";
import { usePreferences } from "../../store/session";
import { Picture } from "../../ui/Picture";
import type { Editing } from "./editing";

// As in editor.css: the layout is made before anything is drawn.
const WIDTH = 260;
const HEAD_HEIGHT = 190;
const STEP_HEIGHT = 26;
const ERROR_HEIGHT = 64;
// A long workflow opens on its first screens, at a size that can be read.
const OPENING_VIEW = { minZoom: 0.6, maxZoom: 1, padding: 0.12 };
const FIRST_SCREENS = 3;

type Card = Node<{ index: number }, "screen" | "error">;

const EditingContext = createContext<Editing | undefined>(undefined);

function ScreenCard({ data: { index } }: NodeProps<Card>): ReactElement {
  const { workflow, problems = [], selected, select } = useContext(EditingContext) ?? {};
  const screen = workflow?.nodes[index];
  return (
    <div className="screen-card">
      <Handle type="target" position={Position.Left} isConnectable={false} />
      <Handle type="source" position={Position.Right} isConnectable={false} />
      <Handle id="back-in" type="target" position={Position.Bottom} isConnectable={false} />
      <Handle id="back-out" type="source" position={Position.Bottom} isConnectable={false} />
      <strong>
        {index === 0 && `${t("Start", "Départ")} · `}
        {screen?.name}
      </strong>
      <div className="thumbnail">
        {screen?.pictures?.[0] && <Picture id={screen.pictures[0]} width={2 * WIDTH} alt="" />}
      </div>
      {workflow?.edges.map(
        (step, position) =>
          step.from === screen?.id && (
            <button
              key={step.id}
              type="button"
              className="nopan"
              aria-current={step.id === selected}
              title={describeStep(step)}
              onClick={() => select?.(step.id)}
            >
              {problems.some(({ place }) => place === step.id) && "⚠ "}
              {position + 1}. {step.repeat && "↻ "}
              {(step.when ?? step.occasion) && "◇ "}
              {describeStep(step)}
            </button>
          ),
      )}
    </div>
  );
}

function ErrorCard({ data: { index } }: NodeProps<Card>): ReactElement {
  const error = useContext(EditingContext)?.workflow.errors?.[index];
  return (
    <div className="screen-card error">
      <Handle type="source" position={Position.Right} isConnectable={false} />
      <strong>{t("Known error", "Erreur connue")}</strong>
      <span>{quote(error?.landmarks[0] ?? "…")}</span>
    </div>
  );
}

const NODE_TYPES = { screen: ScreenCard, error: ErrorCard };

function draw({ nodes: screens, edges: steps, errors = [] }: Workflow): {
  nodes: Card[];
  edges: Edge[];
} {
  const rank = new Map(screens.map(({ id }, index) => [id, index]));
  const cards = [
    ...screens.map(({ id }, index) => {
      const height = HEAD_HEIGHT + STEP_HEIGHT * steps.filter(({ from }) => from === id).length;
      return { id, type: "screen" as const, data: { index }, width: WIDTH, height };
    }),
    ...errors.map((_, index) => ({
      id: `error ${index}`,
      type: "error" as const,
      data: { index },
      width: WIDTH,
      height: ERROR_HEIGHT,
    })),
  ];
  const edges = new Map<string, Edge>();
  const link = (source: string, target: string, label?: number): void => {
    const id = `${source} ${target}`;
    const isBack = (rank.get(target) ?? 0) < (rank.get(source) ?? -1);
    edges.set(id, {
      id,
      source,
      target,
      type: "smoothstep",
      label: [edges.get(id)?.label, label].filter(Boolean).join(", "),
      markerEnd: { type: MarkerType.ArrowClosed },
      ...(isBack && { sourceHandle: "back-out", targetHandle: "back-in" }),
    });
  };
  steps.forEach(({ from, to }, index) => from !== to && link(from, to, index + 1));
  errors.forEach((_, index) => link(`error ${index}`, screens[0]?.id ?? ""));
  const forward = [...edges.values()].filter((edge) => !edge.sourceHandle);
  const places = layOut(
    new Map(cards.map((card) => [card.id, card])),
    forward.map(({ source, target }) => [source, target]),
  );
  return {
    nodes: cards.map((card) => ({ ...card, position: places.get(card.id) ?? { x: 0, y: 0 } })),
    edges: [...edges.values()],
  };
}

export function Graph(editing: Editing): ReactElement {
  const { nodes, edges } = useMemo(() => draw(editing.workflow), [editing.workflow]);
  const theme = usePreferences((preferences) => preferences.theme);
  return (
    <div className="card graph">
      <EditingContext value={editing}>
        <ReactFlow
          {...{ nodes, edges }}
          nodeTypes={NODE_TYPES}
          colorMode={theme}
          fitView
          fitViewOptions={{ ...OPENING_VIEW, nodes: nodes.slice(0, FIRST_SCREENS) }}
          minZoom={0.1}
          nodesDraggable={false}
          nodesConnectable={false}
          nodesFocusable={false}
          edgesFocusable={false}
          onlyRenderVisibleElements
          ariaLabelConfig={{
            "controls.zoomIn.ariaLabel": t("Zoom in", "Agrandir"),
            "controls.zoomOut.ariaLabel": t("Zoom out", "Réduire"),
            "controls.fitView.ariaLabel": t("Show all", "Tout voir"),
          }}
        >
          <Background />
          <Controls showInteractive={false} />
        </ReactFlow>
      </EditingContext>
    </div>
  );
}
