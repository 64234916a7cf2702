//! Old and unusual toolchains, and what `doctor` finds of them.
