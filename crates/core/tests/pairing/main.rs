//! The pairing systems, through the public interface alone.

#![allow(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod balanced;
mod events;
mod examples;
mod literal;
mod properties;
mod reasons;
mod teams;
