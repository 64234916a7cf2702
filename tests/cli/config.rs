//! Where `tilejudge.toml` is read from, and what is trusted in it.
