// Where the user is in each match. It is not in the address, which browsers do not let change at every key.
import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";

interface Bookmark {
  step: number;
  /** The player on the near side, 0 or 1. */
  near: number;
  /** The player whose errors he jumps between, unless it is both. */
  erring?: number;
}

const START: Bookmark = { step: 0, near: 1 };

const useBookmarks = create<Record<string, Bookmark>>()(
  persist(() => ({}), { name: "barpoint-bookmarks", storage: createJSONStorage(() => sessionStorage) }),
);

export function useBookmark(id: string): Bookmark {
  return useBookmarks((all) => all[id] ?? START);
}

export function setBookmark(id: string, changes: Partial<Bookmark>): void {
  useBookmarks.setState((all) => ({ [id]: { ...START, ...all[id], ...changes } }));
}
