//! An appeal holds in later runs, until it is ended.
