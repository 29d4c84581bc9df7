import { liveQuery } from "dexie";
import { create } from "zustand";

import { complain, tell, withdraw } from "../ui/notices";
import { db, keep } from "./db";

export interface Draft<T> {
  /** `null` if there is none, and `undefined` until that is known. */
  useValue: () => T | null | undefined;
  set: (value: T | null) => void;
  /** Tells of a change, and offers to undo it until any tab makes another. */
  offerUndo: (text: string, undo: () => void) => void;
}

/**
 * Work under way, which survives a reload and is the same in every tab. Of two tabs that change it at
 * once, the first wins. If it cannot be stored, it goes on in memory.
 */
export function createDraft<T>(id: string): Draft<T> {
  const useStore = create<{ revision: number; value?: unknown }>(() => ({ revision: -1 }));

  liveQuery(() => db.drafts.get(id)).subscribe({
    next: (row = { id, revision: 0, value: null }) =>
      row.revision > useStore.getState().revision && useStore.setState(row),
    error: (error) => (complain(error), useStore.setState({ value: null })),
  });

  return {
    useValue: () => useStore().value as T | null | undefined,
    set(value) {
      const revision = useStore.getState().revision + 1;
      useStore.setState({ revision, value });
      keep();
      db.transaction("rw", db.drafts, async () => {
        const stored = await db.drafts.get(id);
        if (stored && stored.revision >= revision) return stored;
        await db.drafts.put({ id, revision, value });
      }).then(
        // Only now, or the effects that follow would join a transaction that has ended.
        (first) => first && first.revision >= useStore.getState().revision && useStore.setState(first),
        complain,
      );
    },
    offerUndo(text, undo) {
      const notice = { text, action: { label: "Undo", run: undo } };
      tell(notice);
      const unsubscribe = useStore.subscribe(() => (withdraw(notice), unsubscribe()));
    },
  };
}
