//! Hand-ins and gradebooks.
