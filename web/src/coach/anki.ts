import { BlobWriter, TextReader, Uint8ArrayReader, ZipWriter } from "@zip.js/zip.js/lib/zip-core-native.js";
import type { Card } from "barpoint";
import loadSqlite from "sql.js";
import sqliteUrl from "sql.js/dist/sql-wasm-browser.wasm?url";

import { call } from "../engine/pool";
import { download } from "../ui/download";

export async function saveDeck(player: string, cards: Card[]): Promise<void> {
  const [{ Database }, sql] = await Promise.all([
    loadSqlite({ locateFile: () => sqliteUrl }),
    call("deckSql", [cards]),
  ]);
  const [database, zip] = [new Database(), new ZipWriter(new BlobWriter(), { useWebWorkers: false })];
  database.exec(sql);
  await zip.add("collection.anki2", new Uint8ArrayReader(database.export()));
  await zip.add("media", new TextReader("{}"));
  database.close();
  download(`${player}.apkg`, await zip.close());
}
