//! Episodes for a file or a network, with the prices that their targets share stored once.

use std::collections::HashMap;
use std::sync::Arc;

use barpoint_net::{MATCH_OUTPUTS, OUTCOMES, Probabilities};
use barpoint_rules::Position;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Episode, Prices, Ranking, Sample, Target};

/// A target, with the number of its prices.
type PackedTarget = (Position, usize, [f32; OUTCOMES], [f32; MATCH_OUTPUTS]);
/// A ranking, likewise.
type PackedRanking = (usize, Position, Vec<(Position, f32)>);

#[derive(Serialize, Deserialize)]
struct Packed {
    prices: Vec<Prices>,
    samples: Vec<(PackedTarget, Option<PackedTarget>)>,
    rankings: Vec<PackedRanking>,
    surprise: Option<Position>,
}

impl Packed {
    fn new(episode: &Episode) -> Self {
        let (mut prices, mut numbers) = (Vec::new(), HashMap::new());
        let mut number = |shared: &Arc<Prices>| {
            *numbers.entry(Arc::as_ptr(shared)).or_insert_with(|| {
                prices.push(Prices::clone(shared));
                prices.len() - 1
            })
        };
        let rankings = episode
            .rankings
            .iter()
            .map(|ranking| (number(&ranking.prices), ranking.unmoved, ranking.plays.clone()));
        let rankings = rankings.collect();
        let mut pack = |target: &Target| {
            (target.position, number(&target.prices), target.probabilities.0, target.cube_corrections)
        };
        let samples =
            episode.samples.iter().map(|sample| (pack(&sample.played), sample.rival.as_ref().map(&mut pack)));
        Self { samples: samples.collect(), rankings, prices, surprise: episode.surprise }
    }

    fn unpack(self) -> Option<Episode> {
        let prices = Vec::from_iter(self.prices.into_iter().map(Arc::new));
        let target = |(position, number, chances, cube_corrections): PackedTarget| {
            let (prices, probabilities) = (prices.get(number)?.clone(), Probabilities(chances));
            Some(Target { position, prices, probabilities, cube_corrections })
        };
        let sample = |(played, rival): (_, Option<_>)| {
            let rival = rival.map_or(Some(None), |rival| target(rival).map(Some))?;
            Some(Sample { played: target(played)?, rival })
        };
        let ranking = |(number, unmoved, plays): PackedRanking| {
            Some(Ranking { prices: prices.get(number)?.clone(), unmoved, plays })
        };
        Some(Episode {
            samples: self.samples.into_iter().map(sample).collect::<Option<_>>()?,
            rankings: self.rankings.into_iter().map(ranking).collect::<Option<_>>()?,
            surprise: self.surprise,
        })
    }
}

impl Serialize for Episode {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Packed::new(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Episode {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Packed::deserialize(deserializer)?.unpack().ok_or_else(|| de::Error::custom("prices are missing"))
    }
}
