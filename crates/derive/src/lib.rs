//! The declaration macros of gamewire-core.
