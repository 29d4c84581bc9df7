import type { Seat } from "barpoint";
import { type ReactNode, useState } from "react";

import { Dialog, Segments } from "../ui/controls";

interface Props {
  names: [string, string];
  cube: number;
  onEnter: (entry: string) => void;
  onClose: () => void;
}

/** Ends a game that was resigned, or whose end was missed. */
export function ResultDialog({ names, cube, onEnter, onClose }: Props): ReactNode {
  const [winner, setWinner] = useState<Seat>("bottom");
  const [points, setPoints] = useState(cube);
  return (
    <Dialog title="The game's result" onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => (event.preventDefault(), onEnter(`${winner} wins ${points}`))}
      >
        <Segments
          label="Winner"
          value={winner}
          options={[
            ["top", names[0]],
            ["bottom", names[1]],
          ]}
          onChange={setWinner}
        />
        <Segments
          label="Points"
          value={points}
          options={[1, 2, 3].map((size) => [size * cube, String(size * cube)])}
          onChange={setPoints}
        />
        <button className="primary">Enter the result</button>
      </form>
    </Dialog>
  );
}
