use std::fmt::{self, Display};

/// What is wrong with a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument makes no sense.
    InvalidArgument,
    /// An argument makes sense, but is past a stated limit.
    Limit,
    /// A text cannot be read, or could be read in more than one way.
    Parse {
        /// Counted from 1, with empty lines included.
        line: usize,
        /// Counted from 1, in characters.
        column: usize,
    },
    /// A snapshot is cut short, damaged, of another class, or from a newer release.
    Snapshot,
}

/// Why a call was refused. A refused call changes nothing.
///
/// It is one pointer wide, because every `?` copies it.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    name: String,
    problem: String,
}

/// The result of a call that checks its arguments.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// An [`ErrorKind::InvalidArgument`] that reads "`name` `problem`".
    pub fn invalid(name: impl Display, problem: impl Display) -> Self {
        Self::new(ErrorKind::InvalidArgument, &name, &problem)
    }

    /// An [`ErrorKind::Limit`] that reads "`name` `problem`".
    pub fn limit(name: impl Display, problem: impl Display) -> Self {
        Self::new(ErrorKind::Limit, &name, &problem)
    }

    /// An [`ErrorKind::Parse`] that reads "line `line`, column `column`: `problem`".
    pub fn parse(line: usize, column: usize, problem: impl Display) -> Self {
        Self::new(ErrorKind::Parse { line, column }, &"", &problem)
    }

    /// An [`ErrorKind::Snapshot`] that reads "snapshot `problem`".
    pub(crate) fn snapshot(problem: impl Display) -> Self {
        Self::new(ErrorKind::Snapshot, &"snapshot", &problem)
    }

    /// Makes an error about a named part of a text an [`ErrorKind::Parse`], which reads
    /// "`name` `problem` (line `line`, column `column`)".
    pub fn found_at(mut self, line: usize, column: usize) -> Self {
        self.0.kind = ErrorKind::Parse { line, column };
        self
    }

    #[cold]
    fn new(kind: ErrorKind, name: &dyn Display, problem: &dyn Display) -> Self {
        Self(Box::new(Details { kind, name: name.to_string(), problem: problem.to_string() }))
    }

    /// What is wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The argument, or the part of it, such as `radii[3]`. Empty for a text that cannot be read.
    pub fn name(&self) -> &str {
        &self.0.name
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { kind, name, problem } = &*self.0;
        match kind {
            ErrorKind::Parse { line, column } if name.is_empty() => {
                write!(f, "line {line}, column {column}: {problem}")
            }
            ErrorKind::Parse { line, column } => write!(f, "{name} {problem} (line {line}, column {column})"),
            _ => write!(f, "{name} {problem}"),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.0.kind)
    }
}

impl std::error::Error for Error {}
