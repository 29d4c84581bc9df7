//! Studying play: reference sets, match files and their review, explanations and board pictures.

pub mod answer;
pub mod explain;
pub mod grade;
pub mod matches;
pub mod page;
pub mod picture;
pub mod review;
