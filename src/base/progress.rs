//! How long work tells the user that it is under way.

/// Where workers say how they are getting on.
pub trait Progress: Sync {
    /// Starts a stage of so many steps.
    fn begin(&self, what: &'static str, steps: usize);

    fn advance(&self, steps: usize);

    fn warn(&self, message: &str);
}
