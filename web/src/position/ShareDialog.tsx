import type { PositionInfo } from "barpoint";
import { Check as Tick, Copy, ImageDown } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";

import { Board } from "../board/Board";
import type { Side } from "../board/geometry";
import { rulesOf } from "../board/Table";
import type { Findings } from "../judgement/useJudgement";
import { Check, Dialog, IconButton, Input } from "../ui/controls";
import { download } from "../ui/download";
import { capitalised, signed } from "../ui/format";
import { picture } from "./picture";
import { positionPath, question } from "./words";

interface Props {
  position: PositionInfo;
  mover: Side;
  /** The mover's first. */
  names: [string, string];
  findings?: Findings;
  onClose: () => void;
}

function answerLines({ plays, cube }: Findings): string[] {
  if (!cube)
    return (
      plays?.slice(0, 3).map(({ play, equity }, rank) => `${rank + 1}.  ${play}   ${signed(equity)}`) ?? []
    );
  return [
    `${capitalised(cube.action)}: no double ${signed(cube.no_double)}, double and take ${signed(cube.double_take)}`,
  ];
}

export function ShareDialog({ position, mover, names, findings, onClose }: Props): ReactNode {
  const [hides, setHides] = useState(!findings);
  const [copied, setCopied] = useState<string>();
  const board = useRef<SVGSVGElement>(null);
  const shown = hides ? undefined : findings;
  const texts = {
    Link: new URL(`#${positionPath(position.xgid, hides)}`, location.href).href,
    XGID: position.xgid,
    "GNU Backgammon ID": position.gnubg_id,
  };

  async function savePicture(): Promise<void> {
    const players = ([0, 1] as const).map((player) => {
      return `${names[player]}: ${position.score ? `score ${position.score.points[player]}, ` : ""}${position.pips[player]} pips`;
    });
    const lines = [
      question(position, names),
      [rulesOf(position), ...players].join("  ·  "),
      ...answerLines(shown ?? {}),
      position.xgid,
    ];
    if (board.current) download("position.png", await picture(board.current, lines));
  }

  return (
    <Dialog title="Share" onClose={onClose}>
      <Board
        ref={board}
        position={position}
        mover={mover}
        plays={shown?.plays?.slice(0, 1).map(({ steps }) => ({ steps, isBest: true }))}
      />
      <div className="row spread">
        <Check label="Hide the answer" value={hides} onChange={setHides} />
        <button onClick={() => void savePicture()}>
          <ImageDown /> Save as PNG
        </button>
      </div>
      {Object.entries(texts).map(([label, text]) => (
        <div key={label} className="row fields">
          <Input label={label} value={text} readOnly onFocus={({ target }) => target.select()} />
          <IconButton
            label={copied === text ? "Copied" : `Copy the ${label}`}
            icon={copied === text ? Tick : Copy}
            onClick={() => void navigator.clipboard.writeText(text).then(() => setCopied(text))}
          />
        </div>
      ))}
    </Dialog>
  );
}
