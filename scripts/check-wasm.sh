#!/usr/bin/env bash
# Builds the example bot for WebAssembly without the bear-off tables, and lets it play and analyse a
# match under Node. It needs the target wasm32-unknown-unknown, from rustup or else from conda-forge.
set -euo pipefail
cd "$(dirname "$0")/.."
target=wasm32-unknown-unknown
if ! rustup target add $target 2>/dev/null; then
    tools=$PWD/target/wasm-toolchain
    [ -x "$tools/bin/cargo" ] || micromamba create --quiet --yes --prefix "$tools" --channel conda-forge rust=1.96.0 rust-std-$target=1.96.0
    export PATH="$tools/bin:$PATH" CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc
fi
cargo build --release --target $target --target-dir target/wasm -p barpoint --no-default-features --example bot
node -e '
WebAssembly.instantiate(fs.readFileSync(process.argv[1])).then(({ instance }) => process.exit(instance.exports.main(0, 0)));
' target/wasm/$target/release/examples/bot.wasm
