//! The maze and the bot against independent answers.

mod bots;
mod changes;
mod oracle;
mod pinned;
mod sight;
mod snapshots;
mod thinking;
