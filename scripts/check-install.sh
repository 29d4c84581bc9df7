#!/usr/bin/env bash
# Checks that the committed tree installs in every way that users install it: the binary from git
# and from `cargo package`'s output, the library from a new project, and the Python package from git.
set -euo pipefail
root=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# Sharing the build folder spares compiling the dependencies again.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target}

plays_31() { "$@" | grep -F '8/5 6/5' >/dev/null && echo "ok: $1"; }

cargo install --quiet --locked --git "file://$root" --root "$work/from-git"
plays_31 "$work/from-git/bin/barpoint" eval start --dice 31 --top 1

# Unpublished packages find one another through a patch table.
(cd "$root" && cargo package --quiet --no-verify --target-dir "$work/packed")
mkdir "$work/packages"
echo '[patch.crates-io]' >"$work/patch.toml"
for crate in "$work"/packed/package/*.crate; do
    tar -xzf "$crate" -C "$work/packages"
    folder=$(basename "$crate" .crate)
    echo "${folder%-*} = { path = \"$work/packages/$folder\" }" >>"$work/patch.toml"
done
cargo install --quiet --locked --config "$work/patch.toml" --path "$work"/packages/barpoint-cli-* --root "$work/from-packages"
plays_31 "$work/from-packages/bin/barpoint" eval start --dice 31 --top 1

cargo new --quiet --vcs none "$work/outside"
cd "$work/outside"
cargo add --quiet --git "file://$root" barpoint
sed -n '/^```rust/,/^```$/{/^```/!p}' "$root/README.md" >src/main.rs
if cargo tree | grep -E ' (burn|clap) '; then exit 1; fi
plays_31 cargo run --quiet --release

python3 -m venv "$work/venv"
"$work/venv/bin/pip" install --quiet "git+file://$root"
plays_31 "$work/venv/bin/python" -c 'import barpoint as b; print(b.Engine().best_plays(b.Position().with_dice(3, 1), top=1))'
