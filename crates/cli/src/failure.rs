//! How a command ends when it is not simply done.

use std::{fmt::Display, io::Write, process::ExitCode};

/// Why the exit status is not 0.
pub enum Failure {
    /// A check found differences, or no pairing exists: status 1.
    Negative(String),
    /// Bad input or usage: status 2.
    BadInput(String),
}

impl Failure {
    pub fn bad_input(cause: impl Display) -> Self {
        Self::BadInput(format!("error: {cause}"))
    }

    pub fn into_message(self) -> String {
        let (Self::Negative(message) | Self::BadInput(message)) = self;
        message
    }

    pub fn report(self) -> ExitCode {
        let status = if matches!(self, Self::Negative(_)) { 1 } else { 2 };
        tell(self.into_message());
        ExitCode::from(status)
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn tell(line: impl Display) {
    let _ = writeln!(std::io::stderr(), "{line}");
}
