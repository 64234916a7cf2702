//! A puzzle that is known to be broken grades nobody.
