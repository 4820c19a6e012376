//! Wavefront OBJ files.

use crate::error::Result;
use js_sys::{Array, Float64Array, Uint32Array};
use motionlab_elastic::Obstacle3;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(
    js_name = meshFromObj,
    unchecked_return_type = "[vertices: Float64Array<ArrayBuffer>, triangles: Uint32Array<ArrayBuffer>]"
)]
pub fn mesh_from_obj(text: &str) -> Result<Array> {
    let Obstacle3::Mesh { vertices, triangles } = Obstacle3::from_obj(text)? else {
        unreachable!("an OBJ file gives a mesh")
    };
    Ok(Array::of2(&Float64Array::from(&vertices[..]), &Uint32Array::from(&triangles[..])))
}
