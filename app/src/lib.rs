//! The Mancala web app.
