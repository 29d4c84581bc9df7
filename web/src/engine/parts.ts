import { loadParts } from "barpoint";

export const parts = loadParts();
