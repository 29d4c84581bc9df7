//! Answers, errors, and reading the words of a command.

/// The kinds of error. The two versions name them differently.
#[derive(Clone, Copy)]
pub enum Code {
    Command,
    Value,
    State,
    Unsupported,
}

impl Code {
    pub fn name(self, is_old: bool) -> &'static str {
        let names = match self {
            Self::Command => ["bad_command", "unknown_command"],
            Self::Value => ["bad_value", "bad_argument"],
            Self::State => ["bad_state", "missing_context"],
            Self::Unsupported => ["unsupported", "unsupported_feature"],
        };
        names[usize::from(is_old)]
    }
}

pub type Answer<T = String> = Result<T, (Code, String)>;

pub fn bad_value(cause: impl ToString) -> (Code, String) {
    (Code::Value, cause.to_string())
}

pub fn number<T: std::str::FromStr>(text: &str) -> Answer<T> {
    text.parse().map_err(|_| bad_value(format!("{text:?} is not a number in range")))
}

pub fn switch(text: &str) -> Answer<bool> {
    match text {
        "on" | "true" => Ok(true),
        "off" | "false" => Ok(false),
        _ => Err(bad_value(format!("{text:?} is not true or false"))),
    }
}
