// A report is about 1 kB a decision as JSON, and a tenth of that packed.
import type { MatchReport } from "barpoint";

export async function pack(report: MatchReport): Promise<Uint8Array<ArrayBuffer>> {
  const packed = new Blob([JSON.stringify(report)]).stream().pipeThrough(new CompressionStream("gzip"));
  return new Uint8Array(await new Response(packed).arrayBuffer());
}

export function unpack(bytes: Uint8Array<ArrayBuffer>): Promise<MatchReport> {
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")),
  ).json() as Promise<MatchReport>;
}
