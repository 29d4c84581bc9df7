//! The model that is built into Barpoint. `README.md` beside it is its model card.

/// The contents of the default model file.
pub static DEFAULT: &[u8] = include_bytes!("../default.safetensors");
