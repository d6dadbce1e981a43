//! The editor, driven by real pointer and key events without a window.
