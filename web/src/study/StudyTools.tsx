import "./study.css";

import type { Command, Level, PositionInfo, Request, Response } from "barpoint";
import { type ReactNode, useState } from "react";

import { useAnswer } from "../engine/useAnswer";
import { Dialog, Problem, Select } from "../ui/controls";
import { matchLength } from "../ui/format";
import { useKeyed } from "../ui/useKeyed";
import { Flips } from "./Flips";
import { Rolls } from "./Rolls";
import { Scores } from "./Scores";

const LENGTHS = [3, 5, 7, 9, 11].map((length) => [length, matchLength(length)] as const);

function Answered<C extends Command>({
  command,
  request,
  children,
}: {
  command: C;
  request: Request<C>;
  children: (answer: Response<C>) => ReactNode;
}): ReactNode {
  const { answer, error, retry } = useAnswer(command, request);
  if (error)
    return (
      <Problem text={error.message}>
        <button onClick={retry}>Try again</button>
      </Problem>
    );
  return answer ? children(answer) : <progress aria-label="Thinking" />;
}

/** The ways to look around a decision. `play` is the one that the user has picked. */
export function StudyTools({
  position,
  play,
  level,
}: {
  position: PositionInfo;
  play?: string;
  level: Level;
}): ReactNode {
  const [opened, setOpened] = useKeyed<string | undefined>(position.xgid, undefined);
  const [length, setLength] = useState(5);
  const about = { position: position.xgid, level };
  const tools: Record<string, ReactNode> = {
    "What would flip it?": (
      <Answered command="explain" request={{ ...about, plays: play ? [play] : [] }}>
        {(answer) => <Flips explanation={answer} />}
      </Answered>
    ),
    "Every score": (
      <>
        <div className="row">
          <Select label="In a" value={length} options={LENGTHS} onChange={setLength} />
        </div>
        <Answered command="scores" request={{ ...about, match_length: length, top: 2 }}>
          {(answer) => <Scores table={answer} />}
        </Answered>
      </>
    ),
    "36 rolls": (
      <Answered command="rolls" request={{ ...about, play }}>
        {(answer) => <Rolls table={answer} />}
      </Answered>
    ),
  };
  return (
    <div className="row study">
      {Object.keys(tools).map((name) => (
        <button key={name} onClick={() => setOpened(name)}>
          {name}
        </button>
      ))}
      {opened && (
        <Dialog title={opened} onClose={() => setOpened(undefined)}>
          {tools[opened]}
        </Dialog>
      )}
    </div>
  );
}
