import type { ReactNode } from "react";

import { severity } from "../judgement/marks";
import { percent } from "../ui/format";
import type { Step } from "./steps";

interface Props {
  steps: Step[];
  current: Step;
  /** The player whose chances it shows, 0 or 1. */
  player: number;
  label: string;
  onSeek: (index: number) => void;
}

/** The winning chances through the match. An unseen slider over it takes clicks, drags and keys. */
export function Chart({ steps, current, player, label, onSeek }: Props): ReactNode {
  const last = Math.max(1, steps.length - 1);
  const chance = (step: Step): number => (player === 0 ? step.chance : 1 - step.chance);
  const at = (step: Step): string => `${step.index} ${(1 - chance(step)).toFixed(3)}`;
  const line = steps.map(at).join("L");
  const marks = (kind: string): string =>
    steps.map((step) => (severity(step.decision.loss) === kind ? `M${at(step)}h0` : "")).join("");
  const borders = steps.filter(({ index, game }) => index > 0 && steps[index - 1]?.game !== game);
  return (
    <figure className="chart">
      <figcaption className="soft">
        <span>{label}</span>
        <b>{percent(chance(current))}</b>
      </figcaption>
      <div>
        <svg viewBox={`0 0 ${last} 1`} preserveAspectRatio="none" aria-hidden>
          <path className="area" d={`M0 1L${line}V1z`} />
          <path
            className="grid"
            d={`M0 .5H${last}${borders.map(({ index }) => `M${index - 0.5} 0V1`).join("")}`}
          />
          <path d={`M${line}`} />
          <path className="errors" d={marks("error")} />
          <path className="blunders" d={marks("blunder")} />
          <path className="cursor" d={`M${current.index} 0V1`} />
        </svg>
        <input
          type="range"
          max={steps.length - 1}
          value={current.index}
          aria-label={label}
          aria-valuetext={`Game ${current.game + 1}, roll ${current.decision.roll}: ${percent(chance(current))}`}
          onChange={({ target }) => onSeek(target.valueAsNumber)}
        />
      </div>
    </figure>
  );
}
