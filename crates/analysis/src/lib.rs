//! Studying play: reference sets, match files, explanations and board pictures.

pub mod answer;
pub mod grade;
pub mod matches;
pub mod picture;
