import type { Level } from "barpoint";
import { create } from "zustand";
import { persist } from "zustand/middleware";

export interface Settings {
  theme: "system" | "light" | "dark";
  /** Where the home boards are. */
  home: "right" | "left";
  /** The near player's checkers. */
  colour: "light" | "dark";
  pace: "calm" | "quick";
  /** For positions, hints and new matches. */
  level: Level;
  /** The player whom the coach shows. */
  pupil: string;
}

const DEFAULTS: Settings = {
  theme: "system",
  home: "right",
  colour: "light",
  pace: "calm",
  level: "2-ply",
  pupil: "",
};

export const useSettings = create<Settings>()(
  persist(() => DEFAULTS, { name: "barpoint-settings", version: 1 }),
);

addEventListener("storage", () => void useSettings.persist.rehydrate());
