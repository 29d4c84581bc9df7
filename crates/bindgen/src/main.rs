//! Writes a WebAssembly module's JavaScript bindings into a folder, with the module as it is and
//! in a faster form for runtimes that have relaxed SIMD.

use std::path::Path;

use anyhow::bail;
use walrus::ir::{BinaryOp, Binop, VisitorMut, dfs_pre_order_mut};
use wasm_bindgen_cli_support::Bindgen;

/// The kernel's products never saturate, so the relaxed instruction gives the same bits. On x86 it
/// is one instruction in place of three.
struct Relax;

impl VisitorMut for Relax {
    fn visit_binop_mut(&mut self, instruction: &mut Binop) {
        if matches!(instruction.op, BinaryOp::I16x8Q15MulrSatS) {
            instruction.op = BinaryOp::I16x8RelaxedQ15mulrS;
        }
    }
}

fn main() -> anyhow::Result<()> {
    let [_, module, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        bail!("give a module and a folder");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("core").web(true)?.typescript(true);
    let mut output = bindgen.omit_default_module_path(true).remove_name_section(true).generate_output()?;
    output.emit(folder)?;
    for (_, function) in output.wasm_mut().funcs.iter_local_mut() {
        dfs_pre_order_mut(&mut Relax, function, function.entry_block());
    }
    output.wasm_mut().emit_wasm_file(Path::new(folder).join("core_relaxed.wasm"))
}
