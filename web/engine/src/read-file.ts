import { readFile } from "node:fs/promises";

export function read(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  return readFile(url);
}
