import { useLiveQuery } from "dexie-react-hooks";
import { type ReactNode, useState } from "react";

import { db, savePosition } from "../library/db";
import { Dialog, Input } from "../ui/controls";
import { tell } from "../ui/notices";

export function SaveDialog({ xgid, onClose }: { xgid: string; onClose: () => void }): ReactNode {
  const saved = useLiveQuery(() => db.positions.get(xgid), [xgid]);
  const [typed, setTyped] = useState<string>();
  const note = typed ?? saved?.note ?? "";

  async function save(): Promise<void> {
    onClose();
    await savePosition(xgid, note);
    tell({ text: "The position is in the library." });
  }

  return (
    <Dialog title="Save to the library" onClose={onClose}>
      <form className="stack" onSubmit={(event) => (event.preventDefault(), void save())}>
        <Input
          label="A note to find it by"
          value={note}
          maxLength={2000}
          onChange={({ target }) => setTyped(target.value)}
        />
        <button className="primary">Save</button>
      </form>
    </Dialog>
  );
}
