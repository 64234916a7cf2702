#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail

# Add the toolchain of each language that you allow; `tilejudge doctor` names them.
apt-get update
apt-get install -y --no-install-recommends ca-certificates curl gcc g++ python3

# Ubuntu 22.04's own Rust is too old. It goes in /opt, as programs may not read a home folder.
export RUSTUP_HOME=/opt/rustup CARGO_HOME=/opt/cargo
curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal --no-modify-path
/opt/cargo/bin/cargo install --locked --root /usr/local --path /autograder/source/tilejudge
