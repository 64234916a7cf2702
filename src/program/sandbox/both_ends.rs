//! What is kept of a program's stderr.

const HEAD_BYTES: usize = 16 * 1024;
/// Enough for the line that says what went wrong, and a deep stack trace after it.
const TAIL_BYTES: usize = 96 * 1024;

/// A compiler's first error is at the start, and a traceback at the end.
#[derive(Default)]
pub struct BothEnds(Vec<u8>);

impl BothEnds {
    /// Adds to the end, and drops some of the middle if there is much of it.
    pub fn push(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
        if self.0.len() > HEAD_BYTES + 2 * TAIL_BYTES {
            self.0.drain(HEAD_BYTES..self.0.len() - TAIL_BYTES);
        }
    }
}

impl From<BothEnds> for Vec<u8> {
    fn from(kept: BothEnds) -> Self {
        kept.0
    }
}
