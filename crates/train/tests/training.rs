//! Whole runs, kept short.

use std::path::Path;

use barpoint::Cancel;
use barpoint_net::inputs::{BOARD_INPUTS, TERMS};
use barpoint_net::{Activation, CONTEXT_INPUTS, Context, Network, Scratch, Weights};
use barpoint_rules::Position;
use barpoint_train::{
    Budget, Cluster, ClusterError, Device, Ending, Lineage, Plan, Recipe, Run, RunRecord, TrainError,
    play_order,
};
use barpoint_trials::Monitor;

const SMALL: &str =
    "[net]\nhidden = [48, 32]\nshortlist = 16\n[targets]\nsampled_games = 900\n[learner]\nbatch = 256\n";

fn plan(out: &Path, games: u64, more: &str) -> Plan {
    Plan { recipe: format!("{SMALL}{more}"), seed: 1, ..Plan::new(out, Budget::Games(games)) }
}

struct Interrupt;

impl Monitor for Interrupt {
    fn is_cancelled(&self) -> bool {
        true
    }
}

fn finish(plan: Plan) -> Result<Weights, TrainError> {
    let mut run = Run::open(plan)?;
    assert_eq!(run.train(None, &(), |_| {})?, Ending::Finished);
    Ok(Weights::load(run.model_path()).unwrap())
}

#[test]
fn a_short_run_learns_to_beat_a_beginner() {
    let folder = tempfile::tempdir().unwrap();
    let curve = Lineage::of(&finish(plan(folder.path(), 2500, "")).unwrap()).curve();
    let last = curve.last().unwrap();
    assert!(last.points_per_game > 0.2 && last.pr.unwrap() < 40.0, "{curve:?}");
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(read("metrics.csv").lines().last().unwrap().starts_with("2500,"));
    assert!(read("curve.svg").contains("<polyline"));
}

#[test]
fn the_same_seed_gives_the_same_net_on_any_number_of_threads() {
    let recipe = "net.hidden = [48, 32]\ngames.structures = 0.3\nlearner = { batch = 256, rival_weight = 4 }
        targets = { sampled_games = 128, rivals = 0.5 }";
    let [first, second] = [1, 12].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let (folder, recipe) = (tempfile::tempdir().unwrap(), recipe.into());
        pool.install(|| finish(Plan { recipe, ..plan(folder.path(), 320, "") })).unwrap()
    });
    assert_eq!((first.main, first.shortlist), (second.main, second.shortlist));
}

#[test]
fn an_interrupted_run_resumes_and_a_different_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let plan = plan(folder.path(), 200, "");
    let mut run = Run::open(plan.clone()).unwrap();
    assert_eq!(run.train(None, &Interrupt, |_| {}).unwrap(), Ending::Interrupted);
    assert!(matches!(Run::open(plan.clone()), Err(TrainError::Busy(_))));
    let games = run.record().games;
    drop(run);

    let other = Run::open(Plan { seed: 2, ..self::plan(folder.path(), 300, "rate = 0.02") });
    let causes =
        "--games 200, not --games 300; it has --seed 1, not 2; it has learner.rate = 0.004, not 0.02";
    assert!(other.is_err_and(|error| error.to_string().contains(causes)));
    assert_eq!(Run::open(plan.clone()).unwrap().record().games, games);
    assert_eq!(Lineage::of(&finish(plan).unwrap()).games(), 200);
}

/// Trains until so many games are played.
fn interrupt_after(games: u64, plan: Plan) {
    let cancel = Cancel::new();
    let watch = |record: &RunRecord| {
        if record.games >= games {
            cancel.stop();
        }
    };
    assert_eq!(Run::open(plan).unwrap().train(None, &cancel, watch).unwrap(), Ending::Interrupted);
}

#[test]
fn a_resumed_run_gives_the_net_of_an_unbroken_one_as_long_as_it_has_its_state() {
    let recipe = "net.hidden = [48, 32]\ngames.side_by_side = 8\nlearner = { batch = 256, rival_weight = 4 }
        targets = { sampled_games = 32, rivals = 0.5 }";
    let [unbroken, resumed, without_state] = [None, Some(true), Some(false)].map(|keeps_state| {
        let folder = tempfile::tempdir().unwrap();
        let (plan, state) =
            (Plan { recipe: recipe.into(), ..plan(folder.path(), 160, "") }, folder.path().join("state.bin"));
        for (games, keeps_state) in [64, 112].into_iter().filter_map(|games| Some((games, keeps_state?))) {
            interrupt_after(games, plan.clone());
            if !keeps_state {
                std::fs::remove_file(&state).unwrap();
            }
        }
        let weights = finish(plan).unwrap();
        assert!(!state.exists());
        (weights.main, weights.shortlist)
    });
    assert!(unbroken == resumed && unbroken != without_state);
}

#[test]
fn rounds_grow_with_the_age_of_the_net_and_a_finished_model_has_half_precision() {
    let folder = tempfile::tempdir().unwrap();
    let recipe = "net.hidden = [16]\ngames.side_by_side = 8\nlearner.reuse = 0.1";
    let mut run = Run::open(Plan { recipe: recipe.into(), ..plan(folder.path(), 2000, "") }).unwrap();
    let mut games = Vec::new();
    run.train(None, &(), |record| games.push(record.games)).unwrap();
    let rounds = Vec::from_iter(games.windows(2).map(|pair| pair[1] - pair[0]));
    assert_eq!((rounds[0], rounds.iter().max()), (1, Some(&8)));

    let weights = Weights::load(run.model_path()).unwrap();
    let mut rounded = weights.clone();
    rounded.round_to_half_precision();
    assert!(weights == rounded);
}

#[test]
fn a_run_corrects_the_biases_only_if_it_has_renewed_the_average() {
    let from = Weights::from_bytes(barpoint_models::DEFAULT).unwrap();
    let is_corrected = |average| {
        let folder = tempfile::tempdir().unwrap();
        let recipe = format!(
            "games.side_by_side = 2\nlearner = {{ rate = 1e-9, batch = 128, replay = 200, average = {average} }}"
        );
        let plan = Plan { recipe, from: Some(from.clone()), ..plan(folder.path(), 12, "") };
        let shifts = &finish(plan).unwrap().main.layers[0].bias - &from.main.layers[0].bias;
        shifts.iter().any(|shift| shift.abs() > 1e-4)
    };
    assert_eq!([1, 1000].map(is_corrected), [true, false]);
}

#[test]
fn an_older_state_serves_a_newer_model_and_a_damaged_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (plan, state) = (plan(folder.path(), 400, ""), folder.path().join("state.bin"));
    interrupt_after(128, plan.clone());
    let older = std::fs::read(&state).unwrap();
    interrupt_after(256, plan.clone());

    let mut damaged = older.clone();
    damaged[older.len() / 2] ^= 1;
    for bytes in [&damaged[..], &older[..older.len() / 2]] {
        std::fs::write(&state, bytes).unwrap();
        assert!(
            Run::open(plan.clone())
                .is_err_and(|error| error.to_string().contains("state.bin: it is damaged"))
        );
    }
    std::fs::write(&state, older).unwrap();
    assert_eq!(Run::open(plan.clone()).unwrap().record().games, 256);
    assert_eq!(Lineage::of(&finish(plan).unwrap()).games(), 400);
}

/// Two workers in this process. They lose every fifth order, and fail for good after so many.
struct Workers {
    answers: Vec<Vec<u8>>,
    orders: usize,
    lifetime: usize,
}

impl Cluster for Workers {
    fn room(&mut self) -> Result<usize, ClusterError> {
        if self.orders < self.lifetime { Ok(2) } else { Err("the network is down".into()) }
    }

    fn send(&mut self, model: &[u8], orders: Vec<Vec<u8>>, _: u64) -> Result<(), ClusterError> {
        for order in orders {
            self.orders += 1;
            self.answers.extend((!self.orders.is_multiple_of(5)).then_some(play_order(model, &order)?));
        }
        Ok(())
    }

    fn receive(&mut self, _: u64) -> Result<Vec<Vec<u8>>, ClusterError> {
        Ok(std::mem::take(&mut self.answers))
    }
}

#[test]
fn a_run_learns_from_a_cluster_that_loses_orders_and_keeps_all_when_it_fails() {
    let folder = tempfile::tempdir().unwrap();
    let train = |lifetime| {
        let mut run = Run::open(plan(folder.path(), 2500, "")).unwrap();
        let before = run.record().games;
        let ending = run.train(Some(&mut Workers { answers: Vec::new(), orders: 0, lifetime }), &(), |_| {});
        (before, ending, run.record().clone())
    };
    assert!(train(10).1.is_err_and(|error| error.to_string().contains("the network is down")));
    let (before, ending, record) = train(usize::MAX);
    assert_eq!((before, ending.unwrap(), record.games), (8 * 4, Ending::Finished, 2500));
    assert!(record.curve.last().unwrap().points_per_game > 0.2, "{:?}", record.curve);
}

#[test]
fn waiting_for_workers_spends_no_minutes() {
    struct Nobody(u32, Cancel);
    impl Cluster for Nobody {
        fn room(&mut self) -> Result<usize, ClusterError> {
            Ok(0)
        }
        fn send(&mut self, _: &[u8], _: Vec<Vec<u8>>, _: u64) -> Result<(), ClusterError> {
            Ok(())
        }
        fn receive(&mut self, _: u64) -> Result<Vec<Vec<u8>>, ClusterError> {
            self.0 += 1;
            if self.0 == 10 {
                self.1.stop();
            }
            Ok(Vec::new())
        }
    }
    let (folder, cancel) = (tempfile::tempdir().unwrap(), Cancel::new());
    let mut run = Run::open(Plan { budget: Budget::Minutes(1e-12), ..plan(folder.path(), 1, "") }).unwrap();
    assert_eq!(
        run.train(Some(&mut Nobody(0, cancel.clone())), &cancel, |_| {}).unwrap(),
        Ending::Interrupted
    );
}

#[cfg(not(any(feature = "cuda", feature = "wgpu")))]
#[test]
fn a_build_without_a_gpu_says_so_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let plan = Plan { device: Device::Gpu, ..plan(&folder.path().join("run"), 10, "") };
    assert!(Run::open(plan).is_err_and(|error| error.to_string().contains("--features")));
    assert!(!folder.path().join("run").exists());
}

#[cfg(feature = "wgpu")]
#[test]
fn a_run_learns_as_much_on_a_software_gpu_and_moves_between_devices() {
    let recipe = "net = { hidden = [48, 32], shortlist = 16 }\ntargets.sampled_games = 900
        learner = { batch = 1024, rate = 0.02 }";
    let [plain, moved] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let on = |folder: &Path, device, gpu_self_play| Plan {
        recipe: recipe.into(),
        device,
        gpu_self_play,
        ..plan(folder, 1200, "")
    };
    interrupt_after(64, on(moved.path(), Device::Cpu, false));
    interrupt_after(960, on(moved.path(), Device::SoftwareGpu, false));
    interrupt_after(1088, on(moved.path(), Device::SoftwareGpu, true));
    let [plain, moved] = [plain, moved].map(|folder| {
        Lineage::of(&finish(on(folder.path(), Device::Cpu, false)).unwrap())
            .curve()
            .last()
            .unwrap()
            .pr
            .unwrap()
    });
    // An untrained net scores about 120.
    assert!(moved < 50.0 && moved < 1.25 * plain, "{moved} against {plain}");
}

#[test]
fn a_later_run_widens_a_model_and_carries_its_lineage() {
    let [first, second] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    finish(plan(first.path(), 64, "")).unwrap();
    let recipe = "net.hidden = [64, 32]".into();
    let from = Weights::load(&first.path().join("model.safetensors")).ok();
    let narrower =
        Plan { recipe: "net.hidden = [64, 16]".into(), from: from.clone(), ..plan(second.path(), 10, "") };
    assert!(finish(narrower).is_err_and(|error| error.to_string().contains("not narrowed")));
    let wider = finish(Plan { recipe, from, ..plan(second.path(), 10, "") }).unwrap();
    assert_eq!((&wider.main.sizes()[1..3], Lineage::of(&wider).games()), (&[64, 32][..], 74));
}

#[test]
fn a_model_teaches_its_smooth_successor_and_there_is_no_way_back() {
    let run = |from: Option<&Weights>, games, more: &str| {
        let folder = tempfile::tempdir().unwrap();
        let recipe = format!("net.hidden = [48, 32]\nlearner.batch = 256\n{more}");
        finish(Plan { recipe, from: from.cloned(), ..plan(folder.path(), games, "") })
    };
    let old = run(None, 2500, "net.activation = 'relu'\ntargets.sampled_games = 900").unwrap();
    let [taught, alone] = [1000, 0].map(|games| {
        let recipe = format!("net.activation = 'smooth-relu'\ntargets.teacher_games = {games}");
        run(Some(&old), 1000, &recipe).unwrap()
    });
    let pr = |weights| Lineage::of(weights).curve().last().unwrap().pr.unwrap();
    assert!(taught.main.activation == Activation::SmoothRelu && taught.main != alone.main);
    assert!(pr(&taught) < 1.2 * pr(&old), "{} against {}", pr(&taught), pr(&old));

    let back = run(Some(&taught), 10, "net.activation = 'relu'");
    assert!(back.is_err_and(|error| error.to_string().contains("cannot be undone")));
}

#[test]
fn without_a_cube_weight_even_a_continued_model_keeps_to_janowski() {
    let [first, second] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let corrections = |plan| {
        let network = Network::new(&finish(plan).unwrap());
        network
            .estimate(&Position::START, &Context::MONEY, &mut Scratch::default())
            .cube_corrections
            .map(f32::abs)
    };
    assert!(corrections(plan(first.path(), 200, "")).iter().any(|&size| size > 1e-3));
    let from = Weights::load(&first.path().join("model.safetensors")).ok();
    let found = corrections(Plan { from, ..plan(second.path(), 200, "cube_weight = 0") });
    assert!(found.iter().all(|&size| size < 1e-9), "{found:?}");
}

#[test]
fn a_net_trained_without_terms_ignores_them() {
    let folder = tempfile::tempdir().unwrap();
    let weights = finish(plan(folder.path(), 200, "without_terms = true")).unwrap();
    let inputs = weights.main.layers[0].weight.rows().into_iter();
    let heeded: Vec<bool> = inputs.map(|row| row.iter().any(|&weight| weight != 0.0)).collect();
    assert_eq!(heeded, [vec![true; BOARD_INPUTS], vec![false; TERMS], vec![true; CONTEXT_INPUTS]].concat());
}

#[test]
fn divergence_stops_the_run_and_keeps_a_good_checkpoint() {
    for rate in ["rate = 50", "rate = 1e20"] {
        let folder = tempfile::tempdir().unwrap();
        assert!(matches!(finish(plan(folder.path(), 1000, rate)), Err(TrainError::Diverged(_))));
        Weights::load(&folder.path().join("model.safetensors")).unwrap();
    }
}

/// Left to themselves, the first games of the one and the first steps of the other take many minutes.
#[test]
fn a_huge_net_or_a_huge_reuse_still_stops_when_asked_and_on_time() {
    for recipe in
        ["net.hidden = [2048, 2048, 2048, 2048]", "learner = { batch = 16, reuse = 100, rate = 1e-4 }"]
    {
        let folder = tempfile::tempdir().unwrap();
        let plan =
            Plan { recipe: recipe.into(), budget: Budget::Minutes(0.05), ..plan(folder.path(), 1, "") };
        let mut rounds = 0;
        Run::open(plan.clone()).unwrap().train(None, &Interrupt, |_| rounds += 1).unwrap();
        assert_eq!(rounds, 1);
        assert!(Lineage::of(&finish(plan).unwrap()).runs[0].progress() >= 1.0);
    }
}

#[test]
fn a_bad_recipe_names_its_fault() {
    for (toml, cause) in [
        ("version = 3", "version 3"),
        ("learner.rat = 1", "rat"),
        ("targets.lambda = 2", "lambda"),
        ("[net", "line 1"),
    ] {
        let error = Recipe::from_toml(toml).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn an_earlier_runs_samples_are_neither_mixed_in_nor_lost() {
    let folder = tempfile::tempdir().unwrap();
    let (plan, samples) =
        (Plan { save_samples: true, ..plan(folder.path(), 8, "") }, folder.path().join("samples"));
    std::fs::write(&samples, "").unwrap();
    assert!(Run::open(plan.clone()).is_err_and(|error| error.to_string().contains("samples")));
    std::fs::remove_file(&samples).and_then(|()| std::fs::create_dir(&samples)).unwrap();
    let old = samples.join("0000005000.parquet");
    std::fs::write(&old, "PAR1").unwrap();
    assert!(
        Run::open(plan.clone()).is_err_and(|error| error.to_string().contains("--force")) && old.exists()
    );
    let mut forced = plan;
    forced.outputs.force = true;
    finish(forced).unwrap();
    assert!(!old.exists() && samples.join("0000000000.parquet").exists());
}
