//! The model file: safetensors, with metadata that describes the architecture.

use std::collections::HashMap;
use std::io;
use std::ops::RangeInclusive;
use std::path::Path;

use half::f16;
use half::slice::HalfFloatSliceExt;
use ndarray::{Array, Dimension, ShapeBuilder};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensorError, SafeTensors};

use crate::inputs::BOARD_INPUTS;
use crate::weights::sizes;
use crate::{Activation, Interface, Layer, MOST_LAYERS, MOST_UNITS, Mlp, ShortlistNet, Weights};

/// The version of the model format that this crate writes.
pub const FORMAT_VERSION: &str = "2";
/// The first version, which has no checksum, no inputs for the score and no query.
const FIRST_VERSION: &str = "1";
const FORMAT: &str = "barpoint";
const LARGEST_FILE_MB: u64 = 256;
/// Far beyond any trained weight: a larger one means a damaged file or a run that has diverged.
const LARGEST_WEIGHT: f32 = 1e4;

/// Why a model cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    /// The file cannot be read, or is past the size limit.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The container is broken.
    #[error("the file is truncated, or is not in safetensors format ({0})")]
    Container(String),
    /// Safetensors from some other program.
    #[error("the file is not a Barpoint model: its metadata does not name the format")]
    Foreign,
    /// A format, an input set or an activation that this release does not know.
    #[error("the model has {what} {found:?}, but this release reads {known:?}")]
    Unsupported {
        /// The metadata entry.
        what: &'static str,
        /// Its value.
        found: String,
        /// The value that would work.
        known: &'static str,
    },
    /// Layer sizes that are missing or make no usable net.
    #[error("the model's layer sizes for the {0} net are missing or unusable")]
    Sizes(&'static str),
    /// A tensor that does not fit the layer sizes.
    #[error("the model's tensor {0} is missing, or has the wrong type or shape")]
    Tensor(String),
    /// Contents that have changed since they were written.
    #[error("the file is damaged: its checksum is wrong")]
    Checksum,
    /// A tensor with a number that cannot be computed with.
    #[error("the model's tensor {0} holds NaN, infinity or a weight beyond {LARGEST_WEIGHT}")]
    NotFinite(String),
}

impl From<SafeTensorError> for ModelError {
    fn from(error: SafeTensorError) -> Self {
        Self::Container(error.to_string())
    }
}

/// The shape that some of a model's layers must have.
struct Part {
    name: &'static str,
    inputs: usize,
    /// `None` for any number of units.
    outputs: Option<usize>,
    hidden_layers: RangeInclusive<usize>,
}

impl Part {
    const KEY: Self = Self { name: "key", inputs: BOARD_INPUTS, outputs: None, hidden_layers: 0..=0 };
    /// What the first version has for a key and a query.
    const SHORTLIST: Self = Self { name: "shortlist", outputs: Some(1), hidden_layers: 1..=1, ..Self::KEY };

    fn main(Interface { inputs, outputs, .. }: Interface) -> Self {
        Self { name: "main", inputs, outputs: Some(outputs), hidden_layers: 1..=MOST_LAYERS }
    }

    fn query(interface: Interface, key: &Layer) -> Self {
        Self { name: "query", outputs: Some(key.bias.len()), hidden_layers: 1..=1, ..Self::main(interface) }
    }

    fn sizes_key(&self) -> String {
        format!("{}_layers", self.name)
    }

    fn tensor_name(&self, depth: usize, kind: &str) -> String {
        format!("{}.{depth}.{kind}", self.name)
    }

    fn fits(&self, sizes: &[usize]) -> bool {
        let [inputs, hidden @ .., outputs] = sizes else { return false };
        *inputs == self.inputs
            && self.outputs.is_none_or(|wanted| wanted == *outputs)
            && self.hidden_layers.contains(&hidden.len())
            && sizes.iter().all(|units| (1..=MOST_UNITS).contains(units))
    }

    fn read(
        &self,
        metadata: &HashMap<String, String>,
        tensors: &SafeTensors,
    ) -> Result<Vec<Layer>, ModelError> {
        let sizes =
            metadata.get(&self.sizes_key()).and_then(|json| serde_json::from_str::<Vec<usize>>(json).ok());
        let sizes = sizes.filter(|sizes| self.fits(sizes)).ok_or(ModelError::Sizes(self.name))?;
        let layers = sizes.windows(2).enumerate().map(|(depth, sizes)| {
            Ok(Layer {
                weight: read_tensor(tensors, self.tensor_name(depth, "weight"), (sizes[0], sizes[1]))?,
                bias: read_tensor(tensors, self.tensor_name(depth, "bias"), sizes[1])?,
            })
        });
        layers.collect()
    }
}

fn read_tensor<D: Dimension>(
    tensors: &SafeTensors,
    name: String,
    shape: impl ShapeBuilder<Dim = D>,
) -> Result<Array<f32, D>, ModelError> {
    let mut array = Array::zeros(shape);
    let view = tensors.tensor(&name).ok().filter(|view| view.shape() == array.shape());
    let values = array.as_slice_mut().expect("a new array is contiguous");
    match view.map(|view| (view.dtype(), view.data())) {
        Some((Dtype::F32, data)) => {
            values
                .iter_mut()
                .zip(data.as_chunks().0)
                .for_each(|(value, bytes)| *value = f32::from_le_bytes(*bytes));
        }
        Some((Dtype::F16, data)) => {
            Vec::from_iter(data.as_chunks().0.iter().copied().map(f16::from_le_bytes))
                .convert_to_f32_slice(values);
        }
        _ => return Err(ModelError::Tensor(name)),
    }
    check_values(&array, &name)?;
    Ok(array)
}

fn check_values<D: Dimension>(array: &Array<f32, D>, name: &str) -> Result<(), ModelError> {
    let usable = array.fold(true, |usable, value| usable & (value.abs() <= LARGEST_WEIGHT));
    usable.then_some(()).ok_or_else(|| ModelError::NotFinite(name.into()))
}

/// In half precision where that loses nothing.
fn write_tensor<D: Dimension>(
    name: String,
    array: &Array<f32, D>,
) -> Result<(String, Dtype, Vec<usize>, Vec<u8>), ModelError> {
    check_values(array, &name)?;
    let (dtype, bytes) = match array.iter().all(|&value| in_half_precision(value) == value) {
        true => (Dtype::F16, array.iter().flat_map(|&value| f16::from_f32(value).to_le_bytes()).collect()),
        false => (Dtype::F32, array.iter().flat_map(|value| value.to_le_bytes()).collect()),
    };
    Ok((name, dtype, array.shape().to_vec(), bytes))
}

fn in_half_precision(value: f32) -> f32 {
    f16::from_f32(value).to_f32()
}

impl Weights {
    /// Reads and checks a model file.
    pub fn load(path: &Path) -> Result<Self, ModelError> {
        Self::from_bytes(&barpoint_files::read_limited(path, LARGEST_FILE_MB)?)
    }

    /// Reads and checks the contents of a model file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ModelError> {
        let metadata = SafeTensors::read_metadata(bytes)?.1.metadata().clone().unwrap_or_default();
        let entry = |key: &str| metadata.get(key).cloned().unwrap_or_default();
        if entry("format") != FORMAT {
            return Err(ModelError::Foreign);
        }
        let unsupported = |what, key, known| ModelError::Unsupported {
            what,
            found: entry(key).chars().take(40).collect(),
            known,
        };
        let is_first_version = entry("format_version") == FIRST_VERSION;
        if !is_first_version && entry("format_version") != FORMAT_VERSION {
            return Err(unsupported("format version", "format_version", FORMAT_VERSION));
        }
        let interface =
            [Interface::MONEY, Interface::SCORED].into_iter().find(|known| known.name == entry("input_set"));
        let interface =
            interface.ok_or_else(|| unsupported("input set", "input_set", Interface::SCORED.name))?;
        let activation = match metadata.get("activation") {
            None => Activation::Relu,
            Some(name) => (Activation::ALL.into_iter().find(|known| known.name() == name))
                .ok_or_else(|| unsupported("activation", "activation", Activation::SmoothRelu.name()))?,
        };
        let tensors = SafeTensors::deserialize(bytes)?;
        let read = |part: Part| part.read(&metadata, &tensors);
        let main = Mlp { layers: read(Part::main(interface))?, activation };
        let shortlist = if is_first_version {
            let layers = read(Part::SHORTLIST)?;
            ShortlistNet::with_fixed_query(layers[0].clone(), layers[1].weight.column(0), interface.inputs)
        } else {
            let mut layers = read(Part::KEY)?;
            layers.extend(read(Part::query(interface, &layers[0]))?);
            ShortlistNet::from_layers(layers)
        };
        let weights = Self { main, shortlist, training: entry("training") };
        let is_whole = is_first_version || entry("checksum") == weights.checksum();
        is_whole.then_some(weights).ok_or(ModelError::Checksum)
    }

    /// CRC-32 of every layer's weights and biases in order, of the training record, and of the
    /// activation's name.
    pub fn checksum(&self) -> String {
        let mut checksum = crc32fast::Hasher::new();
        for layer in self.layers() {
            for row in layer.weight.rows().into_iter().chain([layer.bias.view()]) {
                checksum.update(row.mapv(f32::to_le_bytes).to_vec().as_flattened());
            }
        }
        checksum.update(self.training.as_bytes());
        checksum.update(self.main.activation.name().as_bytes());
        format!("{:08x}", checksum.finalize())
    }

    /// Rounds every weight to half precision, which halves the file. The kernels round far more.
    pub fn round_to_half_precision(&mut self) {
        for layer in self.layers_mut() {
            layer.weight.mapv_inplace(in_half_precision);
            layer.bias.mapv_inplace(in_half_precision);
        }
    }

    /// The contents of a model file. Refuses weights that could not be read back.
    pub fn to_bytes(&self) -> Result<Vec<u8>, ModelError> {
        let mut metadata = HashMap::from([
            ("format".into(), FORMAT.into()),
            ("format_version".into(), FORMAT_VERSION.into()),
            ("input_set".into(), self.interface().name.into()),
            ("activation".into(), self.main.activation.name().into()),
            ("training".into(), self.training.clone()),
            ("checksum".into(), self.checksum()),
        ]);
        let mut tensors = Vec::new();
        let (interface, ShortlistNet { key, query }) = (self.interface(), &self.shortlist);
        for (part, layers) in [
            (Part::main(interface), &self.main.layers[..]),
            (Part::KEY, std::slice::from_ref(key)),
            (Part::query(interface, key), &query.layers),
        ] {
            if !part.fits(&sizes(layers)) {
                return Err(ModelError::Sizes(part.name));
            }
            metadata.insert(part.sizes_key(), format!("{:?}", sizes(layers)));
            for (depth, layer) in layers.iter().enumerate() {
                tensors.push(write_tensor(part.tensor_name(depth, "weight"), &layer.weight)?);
                tensors.push(write_tensor(part.tensor_name(depth, "bias"), &layer.bias)?);
            }
        }
        let views = tensors.iter().map(|(name, dtype, shape, bytes)| {
            TensorView::new(*dtype, shape.clone(), bytes).map(|view| (name, view))
        });
        Ok(safetensors::serialize(views.collect::<Result<Vec<_>, _>>()?, Some(metadata))?)
    }
}
