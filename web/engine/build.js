// Compiles the engine to WebAssembly, and gathers in `dist` all that the package needs besides its TypeScript.
import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { gzipSync } from "node:zlib";

const TARGET = "wasm32-unknown-unknown";
const root = join(import.meta.dirname, "../..");
const dist = join(import.meta.dirname, "dist");

/** @type {(command: string, ...rest: string[]) => void} */
function run(command, ...rest) {
  const [program = "", ...words] = command.split(" ");
  execFileSync(program, [...words, ...rest], { cwd: root, stdio: "inherit" });
}

// The target comes from rustup or, where rustup cannot fetch it, from conda-forge.
if (spawnSync("rustup", ["target", "add", TARGET]).status !== 0) {
  const tools = join(root, "target/wasm-toolchain");
  if (!existsSync(join(tools, "bin/cargo"))) {
    console.log(
      `\`rustup target add ${TARGET}\` failed, so the target is taken from conda-forge with micromamba.`,
    );
    run(
      `micromamba create --quiet --yes --channel conda-forge rust=1.96.0 rust-std-${TARGET}=1.96.0 --prefix`,
      tools,
    );
  }
  process.env.PATH = [join(tools, "bin"), process.env.PATH].join(delimiter);
  process.env.CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER = "cc";
}

run(`cargo build --locked --target-dir target/wasm --profile wasm --target ${TARGET} -p barpoint-wasm`);
run(
  `cargo run --locked --target-dir target/wasm --config profile.dev.debug=false -p barpoint-bindgen --example bindgen target/wasm/${TARGET}/wasm/barpoint_wasm.wasm`,
  dist,
);
for (const [from, to] of Object.entries({
  "models/default.safetensors": "model.safetensors",
  "schema/barpoint.d.ts": "types.d.ts",
  "crates/engine/src/met/Kazaross-XG2.xml": "Kazaross-XG2.xml",
  "LICENSE-MIT": "LICENSE-MIT",
  "LICENSE-APACHE": "LICENSE-APACHE",
})) {
  copyFileSync(join(root, from), join(dist, to));
}

// Not named .gz, which some hosts would unpack on the way and others would not.
const { Core, initSync } = await import("./dist/core.js");
initSync({ module: readFileSync(join(dist, "core_bg.wasm")) });
writeFileSync(
  join(dist, "bear-off.bin"),
  gzipSync(new Core(readFileSync(join(dist, "model.safetensors"))).tables()),
);
