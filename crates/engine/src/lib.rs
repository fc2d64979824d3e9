//! The computer's levels, the exact solver and the coach.

pub mod fair;
pub mod perfect;
pub mod solver;
